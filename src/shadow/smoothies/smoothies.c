#include "shadow/smoothies/smoothies.h"

#include "shaders.h"
#include "shadow/scene/caster_tree.h"

enum { BAND_ROWS = 2, BANDS_PER_DRAW = 1 << 15 };

static const program_source band_program = {
    "smoothie", {GLSL_constants, GLSL_table, GLSL_band_vert}, {GLSL_constants, GLSL_band_frag}};

// One cascade's layer being drawn.
typedef struct band_job {
    device *dev;
    view *shot;
    const face *side;
    const cascade *map;
    box2 extent;
    vec2 density;  // texels in a unit of light space
    double lowest; // height of any receiver
} band_job;

static bool over_layer(const void *user, box3 bounds) {
    const band_job *job = user;
    return box2_meets(face_footprint(job->side, bounds), job->extent);
}

// Cuts a segment of light space, not yet divided by w, to the layer. False if nothing is left.
static bool clip_to_layer(const band_job *job, vec4 *from, vec4 *to) {
    box2 area = job->extent;
    const vec4 planes[] = {{1, 0, 0, -area.min.x},
                           {-1, 0, 0, area.max.x},
                           {0, 1, 0, -area.min.y},
                           {0, -1, 0, area.max.y}};
    for (int i = 0; i < COUNT_OF(planes); i++) {
        double a = v4_dot(planes[i], *from), b = v4_dot(planes[i], *to);
        if (a < 0 && b < 0) return false;
        if (a < 0 || b < 0) *(a < 0 ? from : to) = v4_mix(*from, b / (b - a), *to, a / (a - b));
    }
    return from->w > 0 && to->w > 0;
}

static vec4 in_light_space(const band_job *job, uint32_t vertex) {
    return m4_apply(&job->side->to_light,
                    v4_from(job->shot->outlines.found.points.items[vertex], 1));
}

// In texels, and of no particular length.
static vec3 heading_of(const band_job *job, vec4 from, vec4 to) {
    return (vec3){(to.x * from.w - from.x * to.w) * job->density.x,
                  (to.y * from.w - from.y * to.w) * job->density.y, 0};
}

// How far a band must run on past its end to fill the corner there, as a share of its width.
static double overrun_at(const band_job *job, vec4 from, vec4 to, vec4 next) {
    vec3 before = heading_of(job, from, to), after = heading_of(job, to, next);
    if (v3_dot(before, after) <= 0) return 1;
    return fabs(v3_cross(before, after).z) / (v3_length(before) * v3_length(after));
}

static double stored_height(const cascade *map, double height) {
    return (height - map->low) / (map->top - map->low);
}

// Its texel in the layers' atlas, and its height as the map stores it.
static vec3 in_layer(const band_job *job, vec3 point) {
    rect slot = job->map->peeled_slot;
    return (vec3){slot.x + (point.x - job->extent.min.x) * job->density.x,
                  slot.y + (point.y - job->extent.min.y) * job->density.y,
                  stored_height(job->map, point.z)};
}

static bool flush_bands(const band_job *job) {
    outliner *outlines = &job->shot->outlines;
    if (!outlines->rows.count) return true;
    if (!gn_table_upload(&job->dev->gl, &outlines->table, &outlines->rows)) return false;
    int bands = outlines->rows.count / BAND_ROWS;
    draw_without_vertices(job->dev, GL_TRIANGLES, 6 * bands, 1);
    job->dev->counters.triangles += 2 * bands;
    outlines->rows.count = 0;
    return true;
}

static bool add_band(const band_job *job, const silhouette_edge *edge, uint32_t next) {
    vec4 from = in_light_space(job, edge->from), to = in_light_space(job, edge->to);
    double overrun = overrun_at(job, from, to, in_light_space(job, next));
    if (!clip_to_layer(job, &from, &to)) return true;
    vec3 start = v4_divide(from), end = v4_divide(to);
    const emitter *shape = &job->side->light;
    double slant = shape->lamp ? sqrt(1 + end.x * end.x + end.y * end.y) : 1;
    double rise = greater(start.z, end.z) - job->lowest;
    double width = lesser(shape->spread * slant * rise, job->map->penumbra) *
                   greater(job->density.x, job->density.y);
    start = in_layer(job, start);
    end = in_layer(job, end);
    if (rise <= 0 || fabs(end.x - start.x) + fabs(end.y - start.y) < 1e-2) return true;
    float4_array *rows = &job->shot->outlines.rows;
    return APPEND(&job->dev->host, rows, f4_from(start, lesser(width, GN_BAND_WIDEST))) &&
           APPEND(&job->dev->host, rows, f4_from(end, overrun)) &&
           (rows->count < BAND_ROWS * BANDS_PER_DRAW || flush_bands(job));
}

static bool add_caster_bands(const band_job *job, const caster *item) {
    outliner *outlines = &job->shot->outlines;
    const silhouette *found = &outlines->found;
    if (!gn_outline_caster(job->dev, outlines, job->shot->meshes, item, &job->side->light) ||
        !RESIZE(&job->dev->host, &outlines->successors, found->points.count))
        return false;
    const silhouette_edge *edges = found->edges.items;
    uint32_t *successors = outlines->successors.items;
    for (int i = 0; i < found->edges.count; i++) successors[edges[i].from] = edges[i].to;
    for (int i = 0; i < found->edges.count; i++)
        if (!add_band(job, &edges[i], successors[edges[i].to])) return false;
    return true;
}

static bool begin_layer(const band_job *job) {
    device *dev = job->dev;
    const gl_api *gl = &dev->gl;
    const cascade *map = job->map;
    const atlas *textures = &job->shot->textures;
    if (!gn_fetch_poses(dev, &job->shot->outlines, &job->shot->poses) ||
        !use_program(dev, &band_program, 0))
        return false;
    rect slot = map->peeled_slot;
    gl->BindFramebuffer(GL_FRAMEBUFFER, textures->layer_colours.framebuffer);
    gl_set_viewport(gl, slot);
    gl_set_scissor(gl, slot);
    gl->ClearBufferfv(GL_COLOR, 0, (float[4]){0, 0, 0, 0});
    gl->ClearBufferfv(GL_DEPTH, 0, &(float){0});
    gn_atlas_bind(gl, NULL);
    gn_bind_texture(gl, UNIT_MAPS, textures->maps.name);
    double spread = job->side->light.spread * (map->top - map->low);
    set_uniform(dev, "layer_slot", f4_from_rect(slot));
    set_uniform(dev, "map_slot", f4_from_rect(map->slot));
    set_uniform(
        dev, "penumbra",
        f4(spread * job->density.x, spread * job->density.y, stored_height(map, job->lowest), 0));
    job->shot->outlines.rows.count = 0;
    return true;
}

static bool draw_layer(device *dev, view *shot, const light *owner, const face *side,
                       const cascade *map) {
    box2 extent = cascade_extent(map);
    band_job job = {dev,
                    shot,
                    side,
                    map,
                    extent,
                    {map->slot.width / box2_size(extent).x, map->slot.height / box2_size(extent).y},
                    // Receivers may come into view that are lower than those of the fit.
                    map->lowest_receiver - 0.25 * map->penumbra / side->light.spread};
    dev->gl.Enable(GL_SCISSOR_TEST);
    dev->gl.Enable(GL_DEPTH_TEST);
    dev->gl.DepthFunc(GL_GREATER);
    bool ok = begin_layer(&job);
    caster_walk walk = {&shot->casters, over_layer, &job, 0};
    for (const caster *item; ok && (item = gn_next_caster(&walk));)
        if (caster_has_outline(item) && caster_casts(item, owner->given.ignored_layers))
            ok = add_caster_bands(&job, item);
    ok = ok && flush_bands(&job);
    dev->gl.Disable(GL_SCISSOR_TEST);
    dev->gl.Disable(GL_DEPTH_TEST);
    stage_done(dev, "smoothies");
    return ok;
}

bool gn_draw_smoothies(device *dev, view *shot) {
    face_walk walk = walk_all_faces(&shot->lights);
    for (const face_maps *maps; (maps = next_face(&walk));)
        for (int i = 0; i < maps->cascade_count; i++) {
            const cascade *map = &maps->cascades[i];
            if (map->has_smoothies && map->redrawn &&
                !draw_layer(dev, shot, walk.owner, &maps->side, map))
                return false;
        }
    return true;
}
