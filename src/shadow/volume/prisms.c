#include "shadow/volume/prisms.h"

#include "shaders.h"
#include "shadow/scene/caster_tree.h"

enum { CORNERS_PER_DRAW = 3 << 15 };
#define DEPTH_AT_INFINITY 1e-4 // rounding must not clip it
// A lid lies in a surface of the host's, whose depth may be that of a sample off the pixel's
// centre. So it is pushed back by its slope over this many pixels.
#define LID_OFFSET 1.0f

static const program_source prism_program = {
    "prism", {GLSL_constants, GLSL_table, GLSL_prism_vert}, {GLSL_constants, GLSL_prism_frag}};

typedef struct extrusion {
    device *dev;
    view *shot;
    const light *owner;
    mat4 to_clip;
    vec4 source;                        // emitter_point's, in clip space
    double source_height;               // over the floor
    double vertex_share, source_share;  // mix a vertex and the source into the vertex's far end
    vec3 window_centre, window_padding; // the near plane's rectangle, as a box
    bool painting;
    float4 colour;
} extrusion;

vec2 gn_volume_depth_terms(const camera *eye) {
    vec4 w = eye->from_screen.row[3]; // 0 at infinity; an oblique near plane tilts that
    double least = eye->perspective ? -w.w / w.z - (fabs(w.x) + fabs(w.y)) / fabs(w.z) : 0;
    double scale = (1 - DEPTH_AT_INFINITY) / (1 - least);
    return (vec2){scale, 1 - scale};
}

// An orthographic camera has no image of infinity, so there the prisms end far out of its sight.
static double far_end_weight(const view *shot, const emitter *shape) {
    if (shot->eye.perspective) return 0;
    if (shape->lamp) return 1e-5;
    double farthest = 0;
    for (int i = 0; i < 8; i++)
        farthest = greater(farthest, box3_farthest(shot->casters.bounds, shot->frustum.corners[i]));
    return 0.5 / farthest;
}

static extrusion start_extrusion(const screen_pass *pass, const light *owner) {
    view *shot = pass->shot;
    vec2 depth = gn_volume_depth_terms(&shot->eye);
    mat4 to_clip = shot->eye.to_screen;
    to_clip.row[2] = v4_mix(to_clip.row[2], 2 * depth.x, to_clip.row[3], 2 * depth.y - 1);
    box3 window = box3_empty();
    for (int i = 0; i < 4; i++) window = box3_with(window, shot->frustum.corners[i]);
    double weight = far_end_weight(shot, &owner->shape);
    vec3 half = box3_half_size(window);
    double rounding = 0.01 * v3_length(half);
    return (extrusion){.dev = pass->dev,
                       .shot = shot,
                       .owner = owner,
                       .to_clip = to_clip,
                       .source = m4_apply(&to_clip, emitter_point(&owner->shape)),
                       .source_height = v4_dot(shot->volumes.floor, emitter_point(&owner->shape)),
                       .vertex_share = owner->shape.lamp ? 1 : weight,
                       .source_share = owner->shape.lamp ? weight - 1 : -1,
                       .window_centre = box3_centre(window),
                       .window_padding = v3_add(half, (vec3){rounding, rounding, rounding})};
}

// False if the box is out of the light, or outside a plane of the frustum and its shadow leads
// away.
static bool may_shade_view(const void *user, box3 bounds) {
    const extrusion *work = user;
    const light *owner = work->owner;
    if (box3_is_empty(bounds)) return false;
    vec4 source = emitter_point(&owner->shape);
    for (int i = 0; i < 6; i++) {
        vec4 plane = work->shot->frustum.planes[i];
        double inside = box3_span(bounds, plane).y;
        if (inside < 0 && v4_dot(plane, source) >= inside * source.w) return false;
    }
    for (int i = 0; i < owner->face_count; i++) {
        const face_maps *maps = &owner->faces[i];
        if (!box2_is_empty(maps->reach.screen) &&
            box2_meets(face_footprint(&maps->side, bounds), maps->side.limit))
            return true;
    }
    return false;
}

// Whether the box may lie between the light and the near plane's rectangle.
static bool may_shade_window(const extrusion *work, box3 bounds) {
    vec4 source = emitter_point(&work->owner->shape);
    vec3 ray = v3_step(v4_xyz(source), work->window_centre, -source.w);
    vec3 centre = v3_sub(box3_centre(bounds), work->window_centre);
    vec3 half = v3_add(box3_half_size(bounds), work->window_padding);
    const vec3 slabs[] = {
        {ray.x, centre.x, half.x}, {ray.y, centre.y, half.y}, {ray.z, centre.z, half.z}};
    double enters = 0, leaves = source.w > 0 ? 1 : HUGE_VAL;
    for (int i = 0; i < COUNT_OF(slabs); i++) {
        double speed = greater(fabs(slabs[i].x), 1e-30);
        double middle = slabs[i].x < 0 ? -slabs[i].y : slabs[i].y;
        enters = greater(enters, (middle - slabs[i].z) / speed);
        leaves = lesser(leaves, (middle + slabs[i].z) / speed);
    }
    return enters <= leaves;
}

static void count_crossings(const gl_api *gl, bool depth_fail) {
    if (depth_fail) {
        gl->StencilOpSeparate(GL_FRONT, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
        gl->StencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
    } else {
        gl->StencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
        gl->StencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    }
}

static bool flush_prisms(const extrusion *work, int list) {
    device *dev = work->dev;
    float4_array *corners = &work->shot->volumes.corners[list];
    if (!corners->count) return true;
    unsigned options = (work->shot->eye.perspective ? 0u : GN_CLAMPS_DEPTH) |
                       (work->painting ? GN_PAINTS : 0u) |
                       (list & PRISM_UNDER_FLOOR ? GN_UNDER_FLOOR : 0u);
    if (!gn_table_upload(&dev->gl, &work->shot->outlines.table, corners) ||
        !use_program(dev, &prism_program, options))
        return false;
    gn_bind_texture(&dev->gl, UNIT_TILES, work->shot->volumes.under_floor.name);
    float offset = list & PRISM_LIDS ? LID_OFFSET : 0;
    dev->gl.PolygonOffset(-offset, -4);
    set_uniform(dev, "offset", f4(offset, 0x4p-24, 0, 0));
    set_uniform(dev, "paint", work->colour);
    if (!work->painting) count_crossings(&dev->gl, list & PRISM_DEPTH_FAIL);
    draw_without_vertices(dev, GL_TRIANGLES, corners->count, 1);
    dev->counters.triangles += corners->count / 3;
    corners->count = 0;
    return true;
}

// A bit for each side of the view, and for the near plane, that a point is beyond.
static unsigned planes_beyond(vec4 point) {
    return (point.x > point.w ? 1u : 0) | (-point.x > point.w ? 2u : 0) |
           (point.y > point.w ? 4u : 0) | (-point.y > point.w ? 8u : 0) |
           (point.z > point.w ? 16u : 0);
}

static bool add_prism_triangle(const extrusion *work, int list, vec4 a, vec4 b, vec4 c) {
    if (planes_beyond(a) & planes_beyond(b) & planes_beyond(c)) return true;
    float4_array *corners = &work->shot->volumes.corners[list];
    if (!RESERVE(&work->dev->host, corners, corners->count + 3)) return false;
    const vec4 added[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        corners->items[corners->count++] = f4_from(v4_xyz(added[i]), added[i].w);
    return corners->count < CORNERS_PER_DRAW || flush_prisms(work, list);
}

static vec4 near_end(const extrusion *work, uint32_t vertex) {
    return m4_apply(&work->to_clip, v4_from(work->shot->outlines.found.points.items[vertex], 1));
}

static vec4 far_end(const extrusion *work, vec4 point) {
    return v4_mix(point, work->vertex_share, work->source, work->source_share);
}

// Without a far lid to meet, a wall is one triangle: its third corner is the light, negated. That
// is infinity for the sun, and beyond infinity for a lamp, where the far plane clips it.
static bool has_far_lid(const extrusion *work, int list) {
    return list & PRISM_DEPTH_FAIL && work->vertex_share > 0;
}

// SwiftShader misjudges which way a triangle faces if a corner has w = 0, as the sun has under an
// orthographic camera. There the walls meet ten thousand screens away instead.
static vec4 wall_apex(const extrusion *work) {
    vec4 sun = work->source;
    return (vec4){-sun.x, -sun.y, -sun.z, sun.w != 0 ? -sun.w : 5e-5 * hypot(sun.x, sun.y)};
}

static bool add_prism_quad(const extrusion *work, int list, vec4 from, vec4 to, vec4 far_from,
                           vec4 far_to) {
    return add_prism_triangle(work, list, to, from, far_from) &&
           add_prism_triangle(work, list, to, far_from, far_to);
}

static vec4 end_at_floor(const extrusion *work, uint32_t vertex) {
    double height =
        plane_at(work->shot->volumes.floor, work->shot->outlines.found.points.items[vertex]);
    return v4_mix(near_end(work, vertex), 1, work->source, -height / work->source_height);
}

static bool add_wall(const extrusion *work, int list, const silhouette_edge *edge) {
    vec4 from = near_end(work, edge->from), to = near_end(work, edge->to);
    if (has_far_lid(work, list))
        return add_prism_quad(work, list, from, to, far_end(work, from), far_end(work, to));
    vec4 tip = wall_apex(work);
    if (list & PRISM_DEPTH_FAIL || work->source_height <= 0)
        return add_prism_triangle(work, list, to, from, tip);
    vec4 low_from = end_at_floor(work, edge->from), low_to = end_at_floor(work, edge->to);
    return add_prism_quad(work, list, from, to, low_from, low_to) &&
           add_prism_triangle(work, PRISM_UNDER_FLOOR, low_to, low_from, tip);
}

static bool add_walls(const extrusion *work, int list) {
    const silhouette *found = &work->shot->outlines.found;
    for (int i = 0; i < found->edges.count; i++) {
        const silhouette_edge *edge = &found->edges.items[i];
        for (int k = 0; k < edge->layers; k++)
            if (!add_wall(work, list, edge)) return false;
    }
    return true;
}

// Depth-pass keeps the near lid where it is in view, since the host may not have drawn that caster.
static bool add_lids(const extrusion *work, int list) {
    const silhouette *found = &work->shot->outlines.found;
    bool far_lid = has_far_lid(work, list);
    for (int i = 0; i < found->facing.count; i++) {
        if (!found->facing.items[i]) continue;
        const uint32_t *corners = found->indices->items + 3 * i;
        int second = found->facing.items[i] > 0 ? 1 : 2;
        vec4 a = near_end(work, corners[0]), b = near_end(work, corners[second]);
        vec4 c = near_end(work, corners[3 - second]);
        if (!add_prism_triangle(work, list | PRISM_LIDS, a, b, c) ||
            (far_lid &&
             !add_prism_triangle(work, list, far_end(work, a), far_end(work, c), far_end(work, b))))
            return false;
    }
    return true;
}

static bool draw_prisms(const extrusion *work) {
    view *shot = work->shot;
    for (int list = 0; list < PRISM_LISTS; list++) shot->volumes.corners[list].count = 0;
    caster_walk walk = {&shot->casters, may_shade_view, work, 0};
    for (const caster *item; (item = gn_next_caster(&walk));) {
        if (!caster_has_outline(item) || !caster_casts(item, work->owner->given.ignored_layers))
            continue;
        int list = may_shade_window(work, item->bounds) ? PRISM_DEPTH_FAIL : 0;
        if (!gn_outline_caster(work->dev, &shot->outlines, shot->meshes, item,
                               &work->owner->shape) ||
            !add_walls(work, list) || (!work->painting && !add_lids(work, list)))
            return false;
    }
    for (int list = 0; list < PRISM_LISTS; list++)
        if (!flush_prisms(work, list)) return false;
    return true;
}

bool gn_count_prisms(const screen_pass *pass, const light *owner) {
    extrusion work = start_extrusion(pass, owner);
    return draw_prisms(&work);
}

bool gn_paint_prisms(const screen_pass *pass, const light *owner, float4 colour) {
    extrusion work = start_extrusion(pass, owner);
    work.painting = true;
    work.colour = colour;
    return draw_prisms(&work);
}
