/* What the parts of the adapter from Assimp share. It reads FBX and OBJ. */
#ifndef SCENE_IMPORT_H
#define SCENE_IMPORT_H

#include "../reader.h"

#include <assimp/scene.h>
#include <assimp/version.h>

/* Follows a node's name in those of the nodes that Assimp adds for the parts of its transform. */
#define IMPORT_HELPER "_$AssimpFbx$_"

/* How a material's textures take their coordinates. */
typedef struct import_mapping {
    unsigned set;
    struct aiUVTransform transform;
} import_mapping;

/* What one of Assimp's nodes became. Its meshes are on the nodes that follow it. */
typedef struct import_node {
    const struct aiNode *source;
    int node;
    bool shares_name;
} import_node;

typedef struct importer {
    scene_reader *reader;
    scene_model *scene;
    const struct aiScene *source;
    double unit;              /* the scene's units in one of the file's */
    import_mapping *mappings; /* of each material */
    GHashTable *nodes;        /* import_node by name */
} importer;

/* ---- open.c ---- */

/* Runs Assimp, whose result lasts until reading ends. extension is "fbx" or "obj". */
importer import_open(scene_reader *reader, reader_bytes file, const char *extension);

/* Fills the scene. root takes the place of the root node's own transform. */
void import_convert(importer *in, const affine *root);

/* ---- obj.c ---- */

/* OBJ or MTL text in the plain form that Assimp reads without dropping lines. */
reader_bytes import_tidy_text(scene_reader *reader, reader_bytes text);

/* ---- The scene's parts, in the order to read them. Materials and meshes keep their indices. ----
 */

void import_materials(importer *in);
void import_meshes(importer *in);
void import_nodes(importer *in, const affine *root);
void import_cameras_and_lights(importer *in);
void import_animations(importer *in);

/* The node of that name, or NULL. Warns if there are several. */
const import_node *import_find_node(importer *in, const char *name);

static inline bool import_assimp_is_before(unsigned major, unsigned minor) {
    unsigned own = aiGetVersionMajor();
    return own < major || (own == major && aiGetVersionMinor() < minor);
}

#endif
