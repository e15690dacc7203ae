// Saves the host's GL state, sets all that gnomon relies on, and puts the host's back.
#pragma once
#include "base/maths.h"
#include "gl/api.h"

enum { PIXEL_STORE_SETTINGS = 10 };

typedef struct gl_state {
    // Read even under gn_desc.skip_restore, since they say where the host draws.
    GLint draw_framebuffer;
    rect viewport;
    GLenum draw_buffers[16];
    int draw_buffer_count; // 0 unless gn_state_single_target changed them

    GLint read_framebuffer, program, vertex_array, array_buffer, pack_buffer, unpack_buffer;
    GLint active_unit, textures[UNIT_COUNT - KEPT_UNITS], samplers[UNIT_COUNT - KEPT_UNITS];
    GLint scissor[4], blend_factors[4], blend_equations[2];
    GLint depth_function, cull_face, front_face, polygon_mode[2], clip_origin, clip_depth;
    GLint provoking_vertex, pixel_store[PIXEL_STORE_SETTINGS];
    float depth_range[2];
    GLboolean colour_mask[4], depth_mask;
    uint32_t enabled; // a bit for each switch
} gl_state;

// Afterwards every test and blending are off, every channel is written, front faces are
// anticlockwise, and pixels are packed tightly in client memory.
void gn_state_enter(const gl_api *gl, gl_state *host_state);
void gn_state_leave(const gl_api *gl, const gl_state *host_state);
// Until gn_state_leave, the host's framebuffer has only its first draw buffer: a draw would leave
// the others undefined, and WebGL would refuse it.
void gn_state_single_target(const gl_api *gl, gl_state *host_state);

// Blending and masks are set for the first draw buffer alone where GL can, to keep the host's
// others.
void gn_set_enabled(const gl_api *gl, GLenum feature, bool enabled);
void gn_set_colour_mask(const gl_api *gl, bool enabled);
void gn_set_depth_range(const gl_api *gl, float near_value, float far_value);

// What only shadow volumes change, so that nothing else pays for saving it.
enum { STENCIL_SETTINGS = 7 };
typedef struct stencil_state {
    GLint faces[2][STENCIL_SETTINGS];
    float polygon_offset[2];
} stencil_state;

// Turns the stencil test on, with every bit written. A framebuffer with a stencil must be bound,
// since GL reports the reference values clamped to its bits.
void gn_stencil_enter(const gl_api *gl, stencil_state *host_state);
void gn_stencil_leave(const gl_api *gl, const stencil_state *host_state);

typedef enum blend_mode {
    BLEND_NONE,
    BLEND_ADD,
    BLEND_MERGE, // the greater RGB, and the sum of alphas
    BLEND_MULTIPLY,
    BLEND_MULTIPLY_RGB
} blend_mode;
void gn_set_blend(const gl_api *gl, blend_mode mode);

static inline void gl_set_viewport(const gl_api *gl, rect area) {
    gl->Viewport(area.x, area.y, area.width, area.height);
}
static inline void gl_set_scissor(const gl_api *gl, rect area) {
    gl->Scissor(area.x, area.y, area.width, area.height);
}
