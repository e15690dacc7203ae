/* The node tree and the skins. */
#include "import.h"

#include <string.h>

static affine read_matrix(importer *in, const struct aiMatrix4x4 *matrix) {
    float rows[16];
    memcpy(rows, matrix, sizeof rows);
    if (!reader_all_finite(rows, 12))
        reader_fail(in->reader, "a transform has a number that is NaN or infinite");
    affine a;
    for (int i = 0; i < 12; i++) a.columns[i % 4][i / 4] = rows[i];
    return a;
}

const import_node *import_find_node(importer *in, const char *name) {
    const import_node *found = g_hash_table_lookup(in->nodes, name);
    if (found && found->shares_name)
        reader_warn(in->reader,
                    "several nodes are named \"%.100s\", and Assimp cannot tell them "
                    "apart; rename them or export the file as glTF",
                    name);
    return found;
}

/* Adds the node, then a child for each of its meshes, and lists it in all. */
static int add_node(importer *in, const struct aiNode *source, int parent, const affine *transform,
                    GPtrArray *all) {
    scene_node node = scene_default_node(), child = node;
    node.name = reader_name(in->reader, source->mName.data);
    node.parent = parent;
    reader_set_transform(in->reader, &node, transform);
    child.parent = scene_add_node(in->scene, &node);
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        if (source->mMeshes[i] >= in->source->mNumMeshes)
            reader_fail(in->reader, "a node uses a mesh that the file lacks");
        child.mesh = (int)source->mMeshes[i];
        scene_add_node(in->scene, &child);
    }
    import_node *entry = reader_scratch(in->reader, 1, sizeof *entry);
    *entry = (import_node){.source = source, .node = child.parent};
    entry->shares_name = !g_hash_table_insert(in->nodes, (void *)source->mName.data, entry);
    g_ptr_array_add(all, entry);
    return child.parent;
}

/* An FBX mesh may be offset from its node by a geometric transform, which Assimp turns into helper
 * nodes above it. Before 5.4, Assimp leaves that transform out of the bones' offsets. */
static affine missing_offset(importer *in, const struct aiNode *node) {
    affine offset = AFFINE_IDENTITY;
    if (!import_assimp_is_before(5, 4)) return offset;
    char prefix[sizeof(struct aiString) + sizeof IMPORT_HELPER "Geometric"];
    g_snprintf(prefix, sizeof prefix, "%s" IMPORT_HELPER "Geometric", node->mName.data);
    for (node = node->mParent; node && g_str_has_prefix(node->mName.data, prefix);
         node = node->mParent) {
        affine step = read_matrix(in, &node->mTransformation);
        offset = affine_multiply(&step, &offset);
    }
    return offset;
}

static int add_skin(importer *in, const import_node *owner, const struct aiMesh *mesh) {
    size_t count = mesh->mNumBones + 1; /* and the mesh's node, for vertices without a bone */
    scene_skin skin = {.joint_count = (int)count,
                       .joints = reader_alloc(in->reader, count, sizeof(int)),
                       .inverse_binds = reader_alloc(in->reader, count, 16 * sizeof(float))};
    affine offset = missing_offset(in, owner->source);
    for (size_t j = 0; j < count; j++) {
        const import_node *joint = owner;
        affine inverse_bind = AFFINE_IDENTITY;
        if (j < mesh->mNumBones) {
            const struct aiBone *bone = mesh->mBones[j];
            joint = import_find_node(in, bone->mName.data);
            if (!joint) reader_fail(in->reader, "bone \"%.100s\" has no node", bone->mName.data);
            inverse_bind = read_matrix(in, &bone->mOffsetMatrix);
            inverse_bind = affine_multiply(&inverse_bind, &offset);
        }
        skin.joints[j] = joint->node;
        affine_to_matrix(&inverse_bind, (double[3]){0}, skin.inverse_binds + 16 * j);
    }
    return scene_add_skin(in->scene, &skin);
}

void import_nodes(importer *in, const affine *root) {
    in->nodes = reader_defer(in->reader, g_hash_table_new(g_str_hash, g_str_equal),
                             (GDestroyNotify)g_hash_table_unref);
    GPtrArray *all = reader_defer(in->reader, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    add_node(in, in->source->mRootNode, SCENE_NONE, root, all);
    for (guint n = 0; n < all->len; n++) {
        const import_node *parent = all->pdata[n];
        for (unsigned i = 0; i < parent->source->mNumChildren; i++) {
            const struct aiNode *child = parent->source->mChildren[i];
            affine transform = read_matrix(in, &child->mTransformation);
            add_node(in, child, parent->node, &transform, all);
        }
    }
    for (guint n = 0; n < all->len; n++) {
        const import_node *owner = all->pdata[n];
        for (unsigned i = 0; i < owner->source->mNumMeshes; i++) {
            const struct aiMesh *mesh = in->source->mMeshes[owner->source->mMeshes[i]];
            if (mesh->mNumBones == 0) continue;
            in->scene->nodes[owner->node + 1 + (int)i].skin = add_skin(in, owner, mesh);
        }
    }
}
