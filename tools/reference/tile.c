/* For each light, one bundle of rays probes every pixel. Only where some probe nearby saw an edge
 * is the light sampled fully. */
#include "tile.h"

#include "light.h"
#include "reference.h"

#include <glib.h>

enum {
    APRON = 2, /* pixels around whose probes count */
    SPAN = TILE_SIZE + 2 * APRON,
    PENUMBRA_BUNDLES = 32
};

#define GRAZING 0.1f        /* N.L */
#define RIM 0.02f           /* of a light's reach */
#define DOUBTFUL_SHARE 0.1f /* of a pixel's light that may be grazing, if it is to be scored */
#define OUTLINE_WIDTH 0.02f /* pixels; rasterisers round vertices by about this much */

typedef struct pixel {
    ray_hit surface;
    bool on_outline;
    /* For the light in hand: */
    light_view view;
    bool probed;
    light_estimate probe;
    /* Over the lights so far: */
    vec3s shadowed;
    float unshadowed;
    float doubtful; /* the luminance of the lights that graze it */
    float reach;    /* the greatest */
    bool may_face;  /* it is not clearly turned from them all */
} pixel;

typedef struct tile {
    const tile_picture *picture;
    int left, top;     /* of pixels[0][0], which is in the apron */
    int columns, rows; /* in use, with the apron */
    mat4s camera_to_world;
    pixel pixels[SPAN][SPAN];
} tile;

static ray camera_ray(const tile *tile, float x, float y) {
    const tile_picture *picture = tile->picture;
    const scene_camera *camera = &picture->pose->camera->camera;
    float height = (float)picture->height;
    float half = camera->orthographic ? camera->half_height : tanf(camera->yfov / 2);
    float right = (2 * x - (float)picture->width) / height * half, up = (1 - 2 * y / height) * half;
    /* Rays start on the near plane, which an orthographic camera may have behind it. */
    vec3s way = camera->orthographic ? (vec3s){{0, 0, -1}} : (vec3s){{right, up, -1}};
    vec3s start = camera->orthographic ? (vec3s){{right, up, -camera->znear}}
                                       : glms_vec3_scale(way, camera->znear);
    return (ray){glms_mat4_mulv3(tile->camera_to_world, start, 1),
                 glms_mat4_mulv3(tile->camera_to_world, way, 0), 0,
                 camera->zfar > 0 ? camera->zfar - camera->znear : INFINITY};
}

static bool same_surface(const ray_hit *a, const ray_hit *b) {
    if (!a->found || !b->found) return a->found == b->found;
    vec3s step = glms_vec3_sub(b->position, a->position);
    float rounding = 64 * FLT_EPSILON * glms_vec3_norm_inf(a->position);
    return glms_vec3_dot(a->normal, b->normal) > 0.9f &&
           fabsf(glms_vec3_dot(step, a->normal)) <= 0.05f * glms_vec3_norm(step) + rounding;
}

static void find_surface(tile *tile, int column, int row) {
    static const float nudges[][2] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    enum { COUNT = G_N_ELEMENTS(nudges) };
    ray rays[COUNT];
    ray_hit hits[COUNT];
    for (int i = 0; i < COUNT; i++)
        rays[i] =
            camera_ray(tile, (float)(tile->left + column) + 0.5f + OUTLINE_WIDTH * nudges[i][0],
                       (float)(tile->top + row) + 0.5f + OUTLINE_WIDTH * nudges[i][1]);
    rays_see(tile->picture->scene, rays, COUNT, hits);
    pixel *here = &tile->pixels[row][column];
    here->surface = hits[0];
    for (int i = 1; i < COUNT; i++) here->on_outline |= !same_surface(&hits[0], &hits[i]);
}

static light_estimate sample(const tile *tile, int column, int row, int bundles) {
    /* Irrational steps keep the shifts of any small block of pixels far apart. */
    double x = tile->left + column + APRON, y = tile->top + row + APRON, whole;
    vec2s shift = {{(float)modf(0.7548776662 * x + 0.5698402910 * y, &whole),
                    (float)modf(0.4142135624 * x + 0.2360679775 * y, &whole)}};
    return light_sample(tile->picture->scene, &tile->pixels[row][column].view, bundles, shift);
}

static void probe(tile *tile, int column, int row, const scene_posed_light *light) {
    pixel *here = &tile->pixels[row][column];
    if (here->surface.found) here->view = light_view_from(light, &here->surface);
    here->probed = here->view.luminance > 0 && here->view.facing > 0;
    if (here->probed) here->probe = sample(tile, column, row, 1);
}

static bool near_an_edge(const tile *tile, int column, int row) {
    vec3s own = tile->pixels[row][column].probe.visibility;
    for (int y = row - APRON; y <= row + APRON; y++)
        for (int x = column - APRON; x <= column + APRON; x++) {
            const pixel *other = &tile->pixels[y][x];
            if (other->probed &&
                (other->probe.mixed || glms_vec3_distance2(own, other->probe.visibility) > 1e-6f))
                return true;
        }
    return false;
}

static void gather(tile *tile, int column, int row) {
    pixel *here = &tile->pixels[row][column];
    const light_view *view = &here->view;
    if (!(view->luminance > 0)) return;
    float grazing = fmaxf(GRAZING, view->spread / hypotf(1, view->spread));
    here->reach = fmaxf(here->reach, view->reach);
    here->may_face |= view->facing > -grazing - GRAZING;
    if (!here->probed) return;
    float weight = view->luminance * view->facing;
    vec3s visibility = here->probe.visibility;
    if (view->spread > 0 && near_an_edge(tile, column, row))
        visibility = sample(tile, column, row, PENUMBRA_BUNDLES).visibility;
    here->shadowed = glms_vec3_muladds(visibility, weight, here->shadowed);
    here->unshadowed += weight;
    if (view->facing < grazing) here->doubtful += weight;
}

static uint8_t classify(const pixel *here) {
    if (here->on_outline || here->reach < RIM) return REFERENCE_UNSCORED;
    if (!here->may_face) return REFERENCE_AWAY;
    return here->doubtful < DOUBTFUL_SHARE * here->unshadowed ? REFERENCE_SCORED
                                                              : REFERENCE_UNSCORED;
}

static void store(const tile *tile, int column, int row) {
    const pixel *here = &tile->pixels[row][column];
    size_t index =
        (size_t)(tile->top + row) * (size_t)tile->picture->width + (size_t)(tile->left + column);
    uint8_t *rgba = &tile->picture->rgba[4 * index];
    for (int i = 0; i < 3; i++) {
        float value = here->unshadowed > 0 ? here->shadowed.raw[i] / here->unshadowed
                                           : (float)(here->reach == 0);
        rgba[i] = (uint8_t)(255 * fminf(fmaxf(value, 0), 1) + 0.5f);
    }
    rgba[3] = classify(here);
}

#define EACH_PIXEL(tile, margin)                                                                   \
    for (int row = (margin); row < (tile)->rows - (margin); row++)                                 \
        for (int column = (margin); column < (tile)->columns - (margin); column++)

void tile_trace(const tile_picture *picture, int left, int top) {
    const scene_pose *pose = picture->pose;
    tile *square = g_new0(tile, 1);
    square->picture = picture;
    square->left = left - APRON;
    square->top = top - APRON;
    square->columns = MIN(TILE_SIZE, picture->width - left) + 2 * APRON;
    square->rows = MIN(TILE_SIZE, picture->height - top) + 2 * APRON;
    glm_mat4_ucopy((vec4 *)pose->camera->view, square->camera_to_world.raw);
    glm_inv_tr(square->camera_to_world.raw);

    EACH_PIXEL(square, 0) find_surface(square, column, row);
    for (int light = 0; light < pose->light_count; light++) {
        EACH_PIXEL(square, 0) probe(square, column, row, &pose->lights[light]);
        EACH_PIXEL(square, APRON) gather(square, column, row);
    }
    EACH_PIXEL(square, APRON) store(square, column, row);
    g_free(square);
}
