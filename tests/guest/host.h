// A small renderer of upright boxes, which stands for the program that gnomon is dropped into.
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "headless.h"
#include <cglm/cglm.h>
#include <cmocka.h>
#include <gnomon.h>

enum { WIDTH = 200, HEIGHT = 150, MOST_BOXES = 1024, MOST_LIGHTS = 129 };

typedef struct target_desc {
    int width, height;    // 0: WIDTH and HEIGHT
    GLenum colour_format; // 0: GL_RGBA8
    GLenum depth_format;  // 0: GL_DEPTH_COMPONENT24
    bool renderbuffers;
    int samples;
} target_desc;

typedef struct target {
    GLuint framebuffer, colour, depth;
} target;

typedef struct host {
    headless gl;
    void *surface; // or NULL
    GLuint vertex_array, instances, plain_program;
    target canvas;

    gn_context *gn;
    gn_mesh cube;
    gn_frame frame; // points at the members below
    mat4 view, projection, boxes[MOST_BOXES];
    gn_caster casters[MOST_BOXES];
    gn_light lights[MOST_LIGHTS];

    char message[512];            // the latest that gnomon logged
    int allocations, live_blocks; // of gnomon's
    int failing_allocation;       // counted from 1; 0: none
} host;

// A test of this form runs on both APIs. It starts with a ground, two boxes over it and a sun.
#define HOST_TEST(name)                                                                            \
    static void name##_body(host *h);                                                              \
    static void name(void **state) {                                                               \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(host *h)
#define ON_API(test, label, setup)                                                                 \
    { #test label, test, setup, host_teardown, NULL }
#define ON_BOTH_APIS(test)                                                                         \
    ON_API(test, " (GL)", host_setup_gl), ON_API(test, " (ES)", host_setup_es)
int host_setup_gl(void **state);
int host_setup_es(void **state);
// Fails if GL has an error pending, or if gnomon leaked.
int host_teardown(void **state);

// ---- Contexts ----

// Makes a GL context and the host's own objects in it.
void host_open_gl(host *h, headless_api api);
// Moves to a new context that has a default framebuffer. False if EGL has none such.
bool host_open_window(host *h, int depth_bits, int stencil_bits, int samples, bool compatibility);
void host_close_gl(host *h);
// Adds the host's allocator and log.
gn_desc host_desc(host *h, gn_desc desc);
// Replaces h->gn and h->cube.
void host_restart(host *h, gn_desc desc);
// Makes h->cube and gives it to every caster.
bool host_upload_cube(host *h);
extern const gn_mesh_desc cube_desc;

// ---- The scene ----

gn_caster *add_box(host *h, vec3 centre, vec3 size);
void look(host *h, vec3 eye, vec3 at, float fov_degrees, float near_plane, float far_plane);
// One of each gn_light_type, each of which throws the boxes' shadows into view.
gn_light usual_light(gn_light_type type);

// ---- Drawing ----

// Binds it, with all of it as the viewport.
target make_target(target_desc desc);
// Fails the test with the log if GL refuses it.
GLuint link_program(const char *vertex, const char *fragment);
// #version, for the host's API.
const char *version_line(const host *h);
// The shader of box.frag.glsl, before gn_glsl. The text lasts until the next call.
const char *box_fragment_source(const host *h, const char *precision, const char *colour);
// `fragment` must declare box.frag.glsl's inputs. gn_glsl and gn_attach are applied.
GLuint shadowed_program(host *h, const char *fragment);
// A program whose colour is that expression, which may call gnomon's functions.
GLuint colour_program(host *h, const char *colour);
#define SHADOW_COLOUR "vec4(gn_shadow(0, position), 1.0)"

void use_program(GLuint program, const float *view_projection, const vec3 paint);
void draw_box_range(const host *h, int first, int count);
// Clears to white and the far plane, and draws the boxes that the camera sees.
void draw_scene(host *h, GLuint program);
void expect_ok(const host *h, gn_result result);
// A whole frame into the bound framebuffer: white surfaces, then gn_darken.
void draw_darkened(host *h, const gn_screen *screen);
// Likewise, through a program that calls gn_shadow().
void draw_forward(host *h, GLuint program);
