// A small host with no stencil: it draws a scene over a floor and reads gnomon's shadows back.
#pragma once
#include "gnomon.h"
#include "headless.h"
#include "shapes.h"
#include "unit.h"

enum { SIDE = 150, MOST_WIDTH = 3840, MOST_HEIGHT = 1080 }; // pixels; SIDE is the usual size
enum { MOST_CASTERS = 5100, MOST_TRIANGLES = 12 * MOST_CASTERS, MOST_LIGHTS = 8 };

typedef enum studio_path { BY_MASK, BY_GN_SHADOW, PATHS } studio_path;

// In the world.
typedef struct triangle {
    vec3 corners[3];
    vec3 transmit;
    uint32_t layers;
    bool drawn, casts;
} triangle;

typedef struct studio {
    headless gl;
    gn_context *contexts[PATHS]; // one each, since gn_attach changes what the maps hold
    GLuint programs[PATHS], framebuffer, renderbuffers[2], vertex_array, buffer;

    // The scene, which studio_clear empties.
    studio_path path;
    gn_context *gn;
    int width, height;
    mat4 view, projection;
    unsigned clip;
    vec3 origin;
    float shadow_distance;
    gn_screen screen;
    gn_light lights[MOST_LIGHTS];
    gn_caster casters[MOST_CASTERS];
    float4 transforms[MOST_CASTERS][4];
    triangle triangles[MOST_TRIANGLES];
    gn_mesh meshes[MOST_CASTERS];
    int light_count, caster_count, triangle_count, mesh_count;

    uint8_t pixels[MOST_HEIGHT][MOST_WIDTH][4];
} studio;

int studio_open_gl(void **state);
int studio_open_gles(void **state);
int studio_close(void **state);
#define RUN_ON_BOTH_APIS(tests)                                                                    \
    (cmocka_run_group_tests_name("gl", tests, studio_open_gl, studio_close) +                      \
     cmocka_run_group_tests_name("gles", tests, studio_open_gles, studio_close))

// Leaves a floor at y = 0 that casts, no light, and a camera that looks down on it at a slant.
studio *studio_clear(void **state, studio_path path);
// Replaces gnomon's contexts. Call studio_clear next.
void studio_set_quality(studio *s, gn_quality quality);
// Takes away the casters, floor and all, but keeps their meshes.
void studio_empty(studio *s);
// Call it before choosing a lens.
void studio_resize(studio *s, int width, int height);
void studio_aim(studio *s, vec3 eye, vec3 target);
// `zoom` is the cotangent of half the vertical field of view.
void studio_lens(studio *s, double zoom, double near_distance, double far_distance);
void studio_ortho(studio *s, double half_height, double near_distance, double far_distance);
// Aims, with the usual lens.
void studio_look(studio *s, vec3 eye, vec3 target, double far_distance);
// Straight down from y = 10, with so much to each side.
void studio_look_down(studio *s, double half_width);
void studio_light(studio *s, gn_light light);
// A light of any type that shines on the origin from above one corner.
gn_light light_of_type(gn_light_type type, gn_technique technique, float size);

// It lasts until studio_clear.
gn_mesh studio_mesh(studio *s, gn_mesh_desc desc);
gn_mesh_desc soup_desc(const soup *mesh);
// Adds a caster like `look`, with a new mesh unless that has one. `to_world` may be NULL.
gn_caster *studio_add(studio *s, soup mesh, const mat4 *to_world, gn_caster look);
// Its two halves: what the host draws and the truth traces, and what gnomon is given.
void studio_add_triangles(studio *s, const soup *mesh, const mat4 *to_world, gn_caster look);
gn_caster *studio_add_caster(studio *s, gn_mesh_desc desc, const mat4 *to_world, gn_caster look);

// A program for the studio's API. It has gn_shadow() if `path` needs it.
GLuint studio_program(const studio *s, const char *vertex, const char *fragment, studio_path path);
// The scene as gn_render takes it. It lasts until the next call.
gn_frame studio_frame(const studio *s);
void studio_render(studio *s);
// The host's own draw.
void studio_paint(studio *s);
// Both of those.
void studio_draw(studio *s);
void studio_read(studio *s);
// A whole frame, into s->pixels.
void studio_shoot(studio *s);
// Where a point appears, in pixels from the lower left corner.
vec2 studio_place_of(const studio *s, vec3 point);
// The pixel at which a point appears, from 0 to 1.
vec3 studio_shade_at(const studio *s, vec3 point);
#define assert_shade(s, point, expected, tolerance)                                                \
    studio_check_shade(s, point, expected, tolerance, __FILE__, __LINE__)
void studio_check_shade(const studio *s, vec3 point, vec3 expected, double tolerance,
                        const char *file, int line);

static inline vec3 grey(double level) {
    return (vec3){level, level, level};
}
static inline vec3 on_floor(double x, double z) {
    return (vec3){x, 0, z};
}
