#include "shadow/scene/casters.h"

#include "shadow/scene/caster_tree.h"
#include <string.h>

static const float identity_matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

mat4 gn_caster_to_world(const caster *item, bool row_major) {
    mat4 to_world = m4_from(item->transform, row_major);
    to_world.row[0].w += item->origin.x;
    to_world.row[1].w += item->origin.y;
    to_world.row[2].w += item->origin.z;
    to_world.row[3] = (vec4){0, 0, 0, 1};
    return to_world;
}

// One caster of the frame being read.
typedef struct caster_input {
    device *dev;
    const gn_caster *given;
    int index;
    const mesh *source; // NULL for custom geometry
    const float *transform;
    vec3 origin;
} caster_input;

static bool bad_caster(const caster_input *input, const char *problem) {
    return FAIL(&input->dev->host, GN_BAD_ARGUMENT, "gn_frame.casters[%d].%s", input->index,
                problem);
}

static bool hash_pose(const caster_input *input, uint64_t *pose) {
    const gn_caster *given = input->given;
    const shape *form = &input->source->form;
    if (given->bones && form->joint_count) {
        if (given->bone_count < form->joint_count || given->bone_count > GN_MAX_BONES)
            return bad_caster(input, "bone_count is under the mesh's joints or over GN_MAX_BONES");
        if (!all_finite(given->bones, 16 * form->joint_count))
            return bad_caster(input, "bones has a NaN or an infinity");
        *pose = gn_hash_floats(1, given->bones, 16 * (size_t)form->joint_count) | 1;
    }
    if (given->morph_weights && form->morph_count) {
        if (!all_finite(given->morph_weights, form->morph_count))
            return bad_caster(input, "morph_weights has a NaN or an infinity");
        *pose = gn_hash_floats(*pose, given->morph_weights, (size_t)form->morph_count) | 1;
    }
    return true;
}

static bool read_look(const caster_input *input, const caster *old, caster_look *look) {
    const gn_caster *given = input->given;
    *look = (caster_look){.mesh = given->custom ? 0 : given->mesh.id,
                          .texture = given->texture,
                          .layers = given->layers,
                          .version = given->version,
                          .role = given->role,
                          .alpha_cutoff = given->alpha_cutoff,
                          .transmit = {given->transmit[0], given->transmit[1], given->transmit[2]},
                          .opacity = given->opacity};
    if (given->custom) {
        // Without a version, it differs from whatever it was.
        look->pose = gn_hash_floats(given->version ? 0 : old->look.pose, given->custom->min, 3);
        look->pose = gn_hash_floats(look->pose + 1, given->custom->max, 3) | 1;
        return given->custom->draw || bad_caster(input, "custom->draw is NULL");
    }
    if (!input->source)
        return bad_caster(input, "mesh is zero, destroyed or from another gn_context");
    return (!given->bones && !given->morph_weights) || hash_pose(input, &look->pose);
}

// A shift of the origin rounds the host's translations anew; that is not a move.
static bool stands_still(const caster *old, const caster_input *input) {
    const void *before = old->transform, *now = input->transform;
    if (v3_equal(old->origin, input->origin))
        return memcmp(before, now, sizeof old->transform) == 0;
    if (!input->source) return false;
    bool row_major = input->dev->host.desc.row_major;
    mat4 a = m4_from(old->transform, row_major), b = m4_from(input->transform, row_major);
    for (int i = 0; i < 3; i++)
        if (!v3_equal(v4_xyz(a.row[i]), v4_xyz(b.row[i]))) return false;
    vec3 from = {a.row[0].w, a.row[1].w, a.row[2].w}, to = {b.row[0].w, b.row[1].w, b.row[2].w};
    return v3_distance(v3_add(from, old->origin), v3_add(to, input->origin)) <=
           1.2e-7 * (v3_length(from) + v3_length(to));
}

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

static bool check_caster(const caster_input *input, const caster *old) {
    const gn_caster *given = input->given;
    const gn_custom *custom = given->custom;
    if (!all_finite(input->transform, 16))
        return bad_caster(input, "transform has a NaN or an infinity");
    vec4 last = m4_from(input->transform, input->dev->host.desc.row_major).row[3];
    if (fabs(last.x) + fabs(last.y) + fabs(last.z) + fabs(last.w - 1) > 1e-3)
        return bad_caster(input, "transform is not affine; see gn_desc.row_major");
    if ((unsigned)given->role > GN_RECEIVE_ONLY) return bad_caster(input, "role is not a gn_role");
    if (!(given->alpha_cutoff >= 0)) return bad_caster(input, "alpha_cutoff is negative or NaN");
    if (!is_share(given->opacity)) return bad_caster(input, "opacity is not from 0 to 1");
    for (int i = 0; i < 3; i++) {
        if (!is_share(given->transmit[i])) return bad_caster(input, "transmit is not from 0 to 1");
        if (custom &&
            !(custom->min[i] <= custom->max[i] && isfinite(custom->max[i] - custom->min[i])))
            return bad_caster(input, "custom->min and max are not a finite box");
    }
    return !given->texture || given->texture == old->look.texture ||
           input->dev->gl.IsTexture(given->texture) ||
           bad_caster(input, "texture is not a GL texture");
}

static void place_caster(const caster_input *input, const caster_look *look, caster *item) {
    const gn_caster *given = input->given;
    bool row_major = input->dev->host.desc.row_major;
    if (look->pose != item->look.pose || look->mesh != item->look.mesh) item->first_posed = -1;
    item->look = *look;
    if (!stands_still(item, input)) {
        item->origin = input->origin;
        memcpy(item->transform, input->transform, sizeof item->transform);
    }
    bool blended = look->opacity > 0 && (look->opacity < 1 || look->texture || !input->source ||
                                         input->source->has_surface);
    item->glass = blended || look->transmit[0] + look->transmit[1] + look->transmit[2] > 0;

    mat4 to_world = gn_caster_to_world(item, row_major), axes = m4_transpose(&to_world);
    item->mirrored = m4_determinant(&to_world) < 0;
    item->scale = 0;
    for (int i = 0; i < 3; i++)
        item->scale = (float)greater(item->scale, v3_length(v4_xyz(axes.row[i])));
    item->bounds = item->own_bounds =
        input->source ? gn_shape_posed_bounds(&input->source->form, given->bones, row_major,
                                              given->morph_weights)
                      : (box3){v3_from(given->custom->min), v3_from(given->custom->max)};
    if (!box3_is_empty(item->bounds)) item->bounds = box3_transform(item->bounds, &to_world);
}

static bool note_change(gn_host *host, caster_set *set, const caster *item, bool arrived) {
    change where = {item->own_bounds,  item->bounds, gn_caster_to_world(item, host->desc.row_major),
                    item->look.layers, item->glass,  arrived,
                    box2_empty()};
    set->altered = true;
    return item->look.role == GN_RECEIVE_ONLY || box3_is_empty(item->bounds) ||
           APPEND(host, &set->changes, where);
}

static bool update_caster(const caster_input *input, caster_set *set) {
    gn_host *host = &input->dev->host;
    caster *item = &set->all.items[input->index];
    caster_look look;
    if (!read_look(input, item, &look)) return false;
    item->custom = input->given->custom;
    const void *before = &item->look, *now = &look;
    if (memcmp(before, now, sizeof look) == 0 && stands_still(item, input)) return true;
    if (!check_caster(input, item) || !note_change(host, set, item, false)) return false;
    place_caster(input, &look, item);
    gn_move_leaf(set, item);
    return note_change(host, set, item, true);
}

static const void *stamped_fields(const gn_caster *given) {
    _Static_assert(offsetof(gn_caster, texture) + sizeof(uint32_t[10]) ==
                       offsetof(gn_caster, version) + sizeof(uint32_t),
                   "a stamp holds them all");
    return (const char *)given + offsetof(gn_caster, texture);
}

static bool matches_stamp(const caster_stamp *stamp, const gn_caster *given,
                          const void *transform) {
    const void *stamped = stamp->transform;
    return stamp->mesh == given->mesh.id && !given->bones && !given->morph_weights &&
           memcmp(stamp->fields, stamped_fields(given), sizeof stamp->fields) == 0 &&
           memcmp(stamped, transform, sizeof stamp->transform) == 0;
}

static bool read_caster(const caster_input *input, caster_set *set) {
    gn_host *host = &input->dev->host;
    const caster *item = &set->all.items[input->index];
    caster_stamp *stamp = &set->stamps.items[input->index];
    if (!update_caster(input, set)) return false;
    stamp->mesh = item->glass || item->look.pose ? 0 : item->look.mesh;
    memcpy(stamp->fields, stamped_fields(input->given), sizeof stamp->fields);
    memcpy(stamp->transform, input->transform, sizeof stamp->transform);
    set->has_custom |= item->custom != NULL;
    return (!item->glass || APPEND(host, &set->glass, input->index)) &&
           (!item->look.pose || item->custom || APPEND(host, &set->deformed, input->index));
}

static bool note_removals(gn_host *host, caster_set *set) {
    for (int i = 0; i < set->all.count; i++) {
        if (set->matcher.after.items[i] >= 0) continue;
        if (!note_change(host, set, &set->all.items[i], false)) return false;
        gn_drop_leaf(set, set->all.items[i].leaf);
    }
    return true;
}

// Puts the last frame's casters in this frame's order. Those that keep their index are not touched.
static bool follow_order(gn_host *host, caster_set *set, const gn_frame *frame) {
    id_list before = {set->stamps.items, sizeof(caster_stamp), set->all.count};
    id_list now = {frame->caster_count ? &frame->casters->id : NULL, sizeof(gn_caster),
                   frame->caster_count};
    if (!gn_match_ids(host, &set->matcher, before, now) || !note_removals(host, set)) return false;
    const int *former = set->matcher.before.items;
    set->spare.count = 0;
    for (int i = 0; i < now.count; i++) {
        if (former[i] < 0 || former[i] == i) continue;
        moved_caster moved = {set->all.items[former[i]], set->stamps.items[former[i]]};
        if (!APPEND(host, &set->spare, moved)) return false;
    }
    if (!RESIZE(host, &set->all, now.count) || !RESIZE(host, &set->stamps, now.count)) return false;
    for (int i = 0, taken = 0; i < now.count; i++) {
        if (former[i] == i) continue;
        moved_caster fresh = {{.bounds = box3_empty(), .leaf = -1}, {.id = id_at(now, i)}};
        const moved_caster *moved = former[i] < 0 ? &fresh : &set->spare.items[taken++];
        set->all.items[i] = moved->item;
        set->stamps.items[i] = moved->stamp;
        gn_give_leaf(set, i);
    }
    return true;
}

// Reads on from `*next`, up to the first whose id is not the one that its place had.
static bool read_in_order(device *dev, const mesh_pool *meshes, caster_set *set,
                          const gn_frame *frame, int *next) {
    vec3 origin = {frame->origin[0], frame->origin[1], frame->origin[2]};
    bool shifted = !v3_equal(origin, set->origin);
    int i = *next, end = int_min(frame->caster_count, set->all.count);
    for (; i < end && frame->casters[i].id == set->stamps.items[i].id; i++) {
        const gn_caster *given = &frame->casters[i];
        const mesh *source = given->custom ? NULL : find_mesh(meshes, given->mesh.id);
        const float *transform = given->transform && source ? given->transform : identity_matrix;
        if (source && !shifted && matches_stamp(&set->stamps.items[i], given, transform)) continue;
        if (!read_caster(&(caster_input){dev, given, i, source, transform, origin}, set))
            return false;
    }
    *next = i;
    return true;
}

bool gn_casters_update(device *dev, const mesh_pool *meshes, caster_set *set,
                       const gn_frame *frame) {
    set->changes.count = set->deformed.count = set->glass.count = 0;
    set->has_custom = set->altered = false;
    int next = 0;
    if (!read_in_order(dev, meshes, set, frame, &next)) return false;
    if (next < int_max(frame->caster_count, set->all.count) &&
        !(follow_order(&dev->host, set, frame) && read_in_order(dev, meshes, set, frame, &next)))
        return false;
    set->origin = (vec3){frame->origin[0], frame->origin[1], frame->origin[2]};
    return gn_refresh_caster_tree(&dev->host, set);
}

void gn_casters_free(gn_host *host, caster_set *set) {
    void *arrays[] = {set->all.items,      set->spare.items, set->changes.items, set->order.items,
                      set->deformed.items, set->glass.items, set->stamps.items};
    for (int i = 0; i < COUNT_OF(arrays); i++) gn_release(host, arrays[i]);
    gn_tree_free(host, &set->tree);
    gn_matcher_free(host, &set->matcher);
    *set = (caster_set){0};
}
