// The least host that a benchmark needs. Any failure ends the program.
#pragma once

#include "render/gl.h"
#include <cglm/cglm.h>
#include <glib.h>
#include <gnomon.h>
#include <time.h>

typedef struct host_mesh {
    gn_mesh handle;
    GLuint buffers[2]; // positions, indices
    int index_count;
} host_mesh;

typedef struct host {
    gn_context *gn;
    size_t heap_bytes, peak_heap_bytes; // gnomon's
    double culled_at_ms;                // on the thread's CPU clock, in the latest gn_render
    GArray *meshes;                     // of host_mesh
    GArray *casters, *transforms;       // of gn_caster, and a mat4 for each
    GArray *lights;                     // of gn_light
    mat4 view, projection;
    int width, height;
    gl_target target; // the caller binds it
    GLuint program, vertex_array, instance_buffer;
} host;

_Noreturn void host_fail(const char *problem);

// The clock that the tables' times are on: the wall's, or the process's CPU time.
extern clockid_t host_clock;
// Finishes the device's work first.
double host_now_ms(void);

// Takes the quality and the budget from desc.
host *host_create(gn_desc desc, int width, int height);
void host_free(host *h);

// Positions are packed floats, and indices 32 bits.
gn_mesh host_add_mesh(host *h, const gn_mesh_desc *desc);
void host_add_caster(host *h, gn_caster caster, mat4 transform);

// Spliced by gn_glsl if `shadowed`.
GLuint host_program(const host *h, const char *vertex, const char *fragment, bool shadowed);
void host_use_program(const host *h, GLuint program);
// Draws the depth, positions and normals of the opaque receivers into the bound framebuffer.
void host_draw_surfaces(const host *h);
void host_render_shadows(host *h);
