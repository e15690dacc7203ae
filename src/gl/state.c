#include "gl/state.h"

// Each list has the entries that ES lacks at its end.
static const GLenum switches[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_DITHER,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_COVERAGE,
                                  GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST,
                                  GL_PROGRAM_POINT_SIZE,
                                  GL_COLOR_LOGIC_OP,
                                  GL_DEPTH_CLAMP,
                                  GL_POLYGON_SMOOTH,
                                  GL_PRIMITIVE_RESTART,
                                  GL_SAMPLE_MASK,
                                  GL_CLIP_DISTANCE0,
                                  GL_CLIP_DISTANCE0 + 1,
                                  GL_CLIP_DISTANCE0 + 2,
                                  GL_CLIP_DISTANCE0 + 3,
                                  GL_CLIP_DISTANCE0 + 4,
                                  GL_CLIP_DISTANCE0 + 5,
                                  GL_CLIP_DISTANCE0 + 6,
                                  GL_CLIP_DISTANCE0 + 7};
enum { ES_SWITCHES = 10 };

static const GLenum pixel_store_settings[PIXEL_STORE_SETTINGS] = {
    GL_PACK_ALIGNMENT,   GL_UNPACK_ALIGNMENT,   GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,  GL_UNPACK_SKIP_ROWS,
    GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES};
enum { ES_PIXEL_STORE_SETTINGS = 8 };

static int switch_count(const gl_api *gl) {
    return gl->es ? ES_SWITCHES : COUNT_OF(switches);
}
static int pixel_store_count(const gl_api *gl) {
    return gl->es ? ES_PIXEL_STORE_SETTINGS : PIXEL_STORE_SETTINGS;
}

void gn_set_enabled(const gl_api *gl, GLenum feature, bool enabled) {
    if (feature == GL_BLEND && !gl->es)
        (enabled ? gl->Enablei : gl->Disablei)(feature, 0);
    else
        (enabled ? gl->Enable : gl->Disable)(feature);
}

static void write_colour_mask(const gl_api *gl, const GLboolean mask[4]) {
    if (gl->es)
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    else
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
}

void gn_set_colour_mask(const gl_api *gl, bool enabled) {
    write_colour_mask(gl, (GLboolean[4]){enabled, enabled, enabled, enabled});
}

void gn_set_depth_range(const gl_api *gl, float near_value, float far_value) {
    if (gl->es)
        gl->DepthRangef(near_value, far_value);
    else
        gl->DepthRange(near_value, far_value);
}

void gn_set_blend(const gl_api *gl, blend_mode mode) {
    gn_set_enabled(gl, GL_BLEND, mode != BLEND_NONE);
    if (mode == BLEND_NONE) return;
    GLenum equation = mode == BLEND_MAX ? GL_MAX : GL_FUNC_ADD;
    gl->BlendEquationSeparate(equation, equation);
    if (mode == BLEND_MULTIPLY_RGB)
        gl->BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    else if (mode == BLEND_MULTIPLY)
        gl->BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_SRC_ALPHA);
    else
        gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
}

static void read_state(const gl_api *gl, gl_state *state) {
    state->read_framebuffer = gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING);
    state->program = gl_integer(gl, GL_CURRENT_PROGRAM);
    state->vertex_array = gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
    state->array_buffer = gl_integer(gl, GL_ARRAY_BUFFER_BINDING);
    state->pack_buffer = gl_integer(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    state->unpack_buffer = gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    state->active_unit = gl_integer(gl, GL_ACTIVE_TEXTURE);
    for (int i = 0; i < COUNT_OF(state->textures); i++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLuint)(gl->first_scratch_unit + i));
        state->textures[i] = gl_integer(gl, GL_TEXTURE_BINDING_2D);
        state->samplers[i] = gl_integer(gl, GL_SAMPLER_BINDING);
    }
    gl->GetIntegerv(GL_SCISSOR_BOX, state->scissor);
    const GLenum factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                              GL_BLEND_DST_ALPHA};
    for (int i = 0; i < 4; i++) state->blend_factors[i] = gl_integer(gl, factors[i]);
    state->blend_equations[0] = gl_integer(gl, GL_BLEND_EQUATION_RGB);
    state->blend_equations[1] = gl_integer(gl, GL_BLEND_EQUATION_ALPHA);
    state->depth_function = gl_integer(gl, GL_DEPTH_FUNC);
    state->cull_face = gl_integer(gl, GL_CULL_FACE_MODE);
    state->front_face = gl_integer(gl, GL_FRONT_FACE);
    if (!gl->es) gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    if (gl->ClipControl) {
        state->clip_origin = gl_integer(gl, GL_CLIP_ORIGIN);
        state->clip_depth = gl_integer(gl, GL_CLIP_DEPTH_MODE);
    }
    for (int i = 0; i < pixel_store_count(gl); i++)
        state->pixel_store[i] = gl_integer(gl, pixel_store_settings[i]);
    gl->GetFloatv(GL_DEPTH_RANGE, state->depth_range);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->colour_mask);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    for (int i = 0; i < switch_count(gl); i++)
        state->enabled |= (uint32_t)(gl->IsEnabled(switches[i]) != 0) << i;
}

// The settings that gnomon relies on without setting them for each pass.
static void write_settings(const gl_api *gl, const gl_state *state) {
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    for (int i = 0; i < COUNT_OF(state->samplers); i++)
        gl->BindSampler((GLuint)(gl->first_scratch_unit + i), (GLuint)state->samplers[i]);
    gl->CullFace((GLenum)state->cull_face);
    gl->FrontFace((GLenum)state->front_face);
    if (!gl->es) gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    if (gl->ClipControl) gl->ClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    for (int i = 0; i < pixel_store_count(gl); i++)
        gl->PixelStorei(pixel_store_settings[i], state->pixel_store[i]);
    gn_set_depth_range(gl, state->depth_range[0], state->depth_range[1]);
    write_colour_mask(gl, state->colour_mask);
    gl->DepthMask(state->depth_mask);
    for (int i = 0; i < switch_count(gl); i++)
        gn_set_enabled(gl, switches[i], state->enabled >> i & 1);
}

void gn_state_enter(const gl_api *gl, gl_state *host_state) {
    static const gl_state own = {.cull_face = GL_BACK,
                                 .front_face = GL_CCW,
                                 .polygon_mode = {GL_FILL},
                                 .clip_origin = GL_LOWER_LEFT,
                                 .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
                                 .pixel_store = {4, 4},
                                 .depth_range = {0, 1},
                                 .colour_mask = {1, 1, 1, 1},
                                 .depth_mask = 1,
                                 .enabled = 1 << ES_SWITCHES}; // GL_PROGRAM_POINT_SIZE
    GLint viewport[4] = {0};
    gl->GetIntegerv(GL_VIEWPORT, viewport);
    *host_state = (gl_state){.draw_framebuffer = gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING),
                             .viewport = {viewport[0], viewport[1], viewport[2], viewport[3]}};
    if (!gl->host->desc.skip_restore) read_state(gl, host_state);
    write_settings(gl, &own);
}

void gn_state_leave(const gl_api *gl, const gl_state *host_state) {
    const gl_state *state = host_state;
    gl->BindFramebuffer(GL_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl_set_viewport(gl, state->viewport);
    if (gl->host->desc.skip_restore) return;
    write_settings(gl, state);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    // A program that the host had deleted while it was in use died when gnomon replaced it.
    gl->UseProgram(gl->IsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    for (int i = 0; i < COUNT_OF(state->textures); i++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLuint)(gl->first_scratch_unit + i));
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->textures[i]);
    }
    gl->ActiveTexture((GLenum)state->active_unit);
    gl->Scissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    const GLint *factors = state->blend_factors, *equations = state->blend_equations;
    gl->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                          (GLenum)factors[3]);
    gl->BlendEquationSeparate((GLenum)equations[0], (GLenum)equations[1]);
    gl->DepthFunc((GLenum)state->depth_function);
}
