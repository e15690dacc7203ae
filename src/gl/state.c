#include "gl/state.h"

// Of the compatibility profile, where they act on shaders' fragments too.
enum {
    ALPHA_TEST = 0x0BC0,
    POINT_SMOOTH = 0x0B10,
    POINT_SPRITE = 0x8861,
    POLYGON_STIPPLE = 0x0B42
};

static const struct {
    GLenum name;
    unsigned needs; // of gl_api.features
} switches[] = {{GL_PROGRAM_POINT_SIZE, HAS_DESKTOP},
                {POINT_SPRITE, HAS_FIXED_FUNCTION}, // without it, multisampled points are round
                {GL_BLEND, 0},
                {GL_CULL_FACE, 0},
                {GL_DEPTH_TEST, 0},
                {GL_DITHER, 0},
                {GL_POLYGON_OFFSET_FILL, 0},
                {GL_RASTERIZER_DISCARD, 0},
                {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
                {GL_SAMPLE_COVERAGE, 0},
                {GL_SCISSOR_TEST, 0},
                {GL_STENCIL_TEST, 0},
                {GL_COLOR_LOGIC_OP, HAS_DESKTOP},
                {GL_POLYGON_SMOOTH, HAS_DESKTOP},
                {GL_PRIMITIVE_RESTART, HAS_DESKTOP},
                {ALPHA_TEST, HAS_FIXED_FUNCTION},
                {POINT_SMOOTH, HAS_FIXED_FUNCTION},
                {POLYGON_STIPPLE, HAS_FIXED_FUNCTION},
                {GL_DEPTH_CLAMP, HAS_DEPTH_CLAMP},
                {GL_SAMPLE_MASK, HAS_SAMPLE_MASK},
                {GL_CLIP_DISTANCE0, HAS_CLIP_DISTANCES},
                {GL_CLIP_DISTANCE1, HAS_CLIP_DISTANCES},
                {GL_CLIP_DISTANCE2, HAS_CLIP_DISTANCES},
                {GL_CLIP_DISTANCE3, HAS_CLIP_DISTANCES},
                {GL_CLIP_DISTANCE4, HAS_CLIP_DISTANCES},
                {GL_CLIP_DISTANCE5, HAS_CLIP_DISTANCES},
                {GL_CLIP_DISTANCE6, HAS_CLIP_DISTANCES},
                {GL_CLIP_DISTANCE7, HAS_CLIP_DISTANCES}};
enum { OWN_SWITCHES = 3 }; // gnomon has the first two on

// Those that ES lacks come last.
static const GLenum pixel_store_settings[PIXEL_STORE_SETTINGS] = {
    GL_PACK_ALIGNMENT,   GL_UNPACK_ALIGNMENT,   GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,  GL_UNPACK_SKIP_ROWS,
    GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES};
enum { ES_PIXEL_STORE_SETTINGS = 8 };

static bool has_switch(const gl_api *gl, int index) {
    return !(switches[index].needs & ~gl->features);
}
static int pixel_store_count(const gl_api *gl) {
    return gl->es ? ES_PIXEL_STORE_SETTINGS : PIXEL_STORE_SETTINGS;
}

void gn_set_enabled(const gl_api *gl, GLenum feature, bool enabled) {
    if (feature == GL_BLEND && gl->Enablei)
        (enabled ? gl->Enablei : gl->Disablei)(feature, 0);
    else
        (enabled ? gl->Enable : gl->Disable)(feature);
}

static void write_colour_mask(const gl_api *gl, const GLboolean mask[4]) {
    if (!gl->ColorMaski)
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

static void write_blend(const gl_api *gl, const GLint factors[4], const GLint equations[2]) {
    if (gl->BlendFuncSeparatei) {
        gl->BlendFuncSeparatei(0, (GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                               (GLenum)factors[3]);
        gl->BlendEquationSeparatei(0, (GLenum)equations[0], (GLenum)equations[1]);
    } else {
        gl->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                              (GLenum)factors[3]);
        gl->BlendEquationSeparate((GLenum)equations[0], (GLenum)equations[1]);
    }
}

void gn_set_blend(const gl_api *gl, blend_mode mode) {
    static const GLint factors[][4] = {
        [BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [BLEND_MERGE] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [BLEND_MULTIPLY] = {GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_SRC_ALPHA},
        [BLEND_MULTIPLY_RGB] = {GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE}};
    gn_set_enabled(gl, GL_BLEND, mode != BLEND_NONE);
    GLint equation = mode == BLEND_MERGE ? GL_MAX : GL_FUNC_ADD;
    if (mode != BLEND_NONE) write_blend(gl, factors[mode], (GLint[2]){equation, GL_FUNC_ADD});
}

void gn_state_single_target(const gl_api *gl, gl_state *host_state) {
    if (!host_state->draw_framebuffer) return;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)host_state->draw_framebuffer);
    int most = int_min(gl_integer(gl, GL_MAX_DRAW_BUFFERS), COUNT_OF(host_state->draw_buffers));
    for (int i = 0; i < most; i++) {
        host_state->draw_buffers[i] = (GLenum)gl_integer(gl, GL_DRAW_BUFFER0 + (GLenum)i);
        if (i && host_state->draw_buffers[i] != GL_NONE) host_state->draw_buffer_count = i + 1;
    }
    if (host_state->draw_buffer_count) gl->DrawBuffers(1, host_state->draw_buffers);
}

// The program in use, or 0 if the host has deleted it: that one dies as soon as it is replaced.
static GLint lasting_program(const gl_api *gl) {
    GLint name = gl_integer(gl, GL_CURRENT_PROGRAM), deleted = 1;
    if (name && gl->IsProgram((GLuint)name))
        gl->GetProgramiv((GLuint)name, GL_DELETE_STATUS, &deleted);
    return deleted ? 0 : name;
}

static void read_state(const gl_api *gl, gl_state *state) {
    state->read_framebuffer = gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING);
    state->program = lasting_program(gl);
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
    if (gl->PolygonMode) gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    if (!gl->es) state->provoking_vertex = gl_integer(gl, GL_PROVOKING_VERTEX);
    if (gl->ClipControl) {
        state->clip_origin = gl_integer(gl, GL_CLIP_ORIGIN);
        state->clip_depth = gl_integer(gl, GL_CLIP_DEPTH_MODE);
    }
    for (int i = 0; i < pixel_store_count(gl); i++)
        state->pixel_store[i] = gl_integer(gl, pixel_store_settings[i]);
    gl->GetFloatv(GL_DEPTH_RANGE, state->depth_range);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->colour_mask);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    for (int i = 0; i < COUNT_OF(switches); i++)
        state->enabled |= (uint32_t)(has_switch(gl, i) && gl->IsEnabled(switches[i].name)) << i;
}

// The settings that gnomon relies on without setting them for each pass.
static void write_settings(const gl_api *gl, const gl_state *state) {
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    for (int i = 0; i < COUNT_OF(state->samplers); i++)
        gl->BindSampler((GLuint)(gl->first_scratch_unit + i), (GLuint)state->samplers[i]);
    gl->CullFace((GLenum)state->cull_face);
    gl->FrontFace((GLenum)state->front_face);
    if (gl->PolygonMode) gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    if (gl->PolygonMode && gl->features & HAS_FIXED_FUNCTION)
        gl->PolygonMode(GL_BACK, (GLenum)state->polygon_mode[1]);
    if (!gl->es) gl->ProvokingVertex((GLenum)state->provoking_vertex); // it changes rounding
    if (gl->ClipControl) gl->ClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    for (int i = 0; i < pixel_store_count(gl); i++)
        gl->PixelStorei(pixel_store_settings[i], state->pixel_store[i]);
    gn_set_depth_range(gl, state->depth_range[0], state->depth_range[1]);
    write_colour_mask(gl, state->colour_mask);
    gl->DepthMask(state->depth_mask);
    for (int i = 0; i < COUNT_OF(switches); i++)
        if (has_switch(gl, i)) gn_set_enabled(gl, switches[i].name, state->enabled >> i & 1);
}

void gn_stencil_enter(const gl_api *gl, stencil_state *host_state) {
    static const GLenum names[2][STENCIL_SETTINGS] = {
        {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL,
         GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK},
        {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK,
         GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS,
         GL_STENCIL_BACK_WRITEMASK}};
    *host_state = (stencil_state){0};
    if (!gl->host->desc.skip_restore) {
        for (int back = 0; back < 2; back++)
            for (int i = 0; i < STENCIL_SETTINGS; i++)
                host_state->faces[back][i] = gl_integer(gl, names[back][i]);
        gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &host_state->polygon_offset[0]);
        gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &host_state->polygon_offset[1]);
    }
    gl->StencilMaskSeparate(GL_FRONT_AND_BACK, 0xFF);
    gl->Enable(GL_STENCIL_TEST);
}

void gn_stencil_leave(const gl_api *gl, const stencil_state *host_state) {
    gl->Disable(GL_STENCIL_TEST);
    if (gl->host->desc.skip_restore) return;
    for (int back = 0; back < 2; back++) {
        const GLint *values = host_state->faces[back];
        GLenum side = back ? GL_BACK : GL_FRONT;
        gl->StencilFuncSeparate(side, (GLenum)values[0], values[1], (GLuint)values[2]);
        gl->StencilOpSeparate(side, (GLenum)values[3], (GLenum)values[4], (GLenum)values[5]);
        gl->StencilMaskSeparate(side, (GLuint)values[6]);
    }
    gl->PolygonOffset(host_state->polygon_offset[0], host_state->polygon_offset[1]);
}

void gn_state_enter(const gl_api *gl, gl_state *host_state) {
    static const gl_state own = {.cull_face = GL_BACK,
                                 .front_face = GL_CCW,
                                 .polygon_mode = {GL_FILL, GL_FILL},
                                 .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
                                 .clip_origin = GL_LOWER_LEFT,
                                 .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
                                 .pixel_store = {4, 4},
                                 .depth_range = {0, 1},
                                 .colour_mask = {1, 1, 1, 1},
                                 .depth_mask = 1,
                                 .enabled = OWN_SWITCHES};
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
    if (state->draw_buffer_count) gl->DrawBuffers(state->draw_buffer_count, state->draw_buffers);
    gl_set_viewport(gl, state->viewport);
    if (gl->host->desc.skip_restore) return;
    write_settings(gl, state);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    gl->UseProgram((GLuint)state->program);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    for (int i = 0; i < COUNT_OF(state->textures); i++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLuint)(gl->first_scratch_unit + i));
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->textures[i]);
    }
    gl->ActiveTexture((GLenum)state->active_unit);
    gl->Scissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    write_blend(gl, state->blend_factors, state->blend_equations);
    gl->DepthFunc((GLenum)state->depth_function);
}
