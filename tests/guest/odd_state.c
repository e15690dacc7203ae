// Each context refuses what it lacks; those errors are dropped here.
#include "odd_state.h"

enum { HOST_UNITS = 28, ALL_UNITS = 32, DRAW_BUFFERS = 4 };
// Of the compatibility profile.
enum {
    ALPHA_TEST = 0x0BC0,
    POINT_SMOOTH = 0x0B10,
    POINT_SPRITE = 0x8861,
    POLYGON_STIPPLE = 0x0B42
};

typedef struct named {
    const char *name;
    GLenum value;
} named;
#define N(name)                                                                                    \
    { #name, name }
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// clang-format off
static const named switches[] = {
    N(GL_BLEND), N(GL_CULL_FACE), N(GL_DEPTH_TEST), N(GL_DITHER), N(GL_POLYGON_OFFSET_FILL),
    N(GL_POLYGON_OFFSET_POINT), N(GL_POLYGON_OFFSET_LINE), N(GL_RASTERIZER_DISCARD),
    N(GL_SAMPLE_ALPHA_TO_COVERAGE), N(GL_SAMPLE_ALPHA_TO_ONE), N(GL_SAMPLE_COVERAGE),
    N(GL_SAMPLE_MASK), N(GL_SCISSOR_TEST), N(GL_STENCIL_TEST), N(GL_COLOR_LOGIC_OP),
    N(GL_DEPTH_CLAMP), N(GL_POLYGON_SMOOTH), N(GL_LINE_SMOOTH), N(GL_PRIMITIVE_RESTART),
    N(GL_PRIMITIVE_RESTART_FIXED_INDEX), N(GL_FRAMEBUFFER_SRGB), N(GL_TEXTURE_CUBE_MAP_SEAMLESS),
    N(GL_CLIP_DISTANCE0), N(GL_CLIP_DISTANCE3), N(GL_CLIP_DISTANCE7),
    N(ALPHA_TEST), N(POINT_SMOOTH), N(POLYGON_STIPPLE)};
static const named pixel_store[] = {
    N(GL_PACK_ALIGNMENT), N(GL_PACK_ROW_LENGTH), N(GL_PACK_SKIP_PIXELS), N(GL_PACK_SKIP_ROWS),
    N(GL_PACK_SWAP_BYTES), N(GL_UNPACK_ALIGNMENT), N(GL_UNPACK_ROW_LENGTH),
    N(GL_UNPACK_SKIP_PIXELS), N(GL_UNPACK_SKIP_ROWS), N(GL_UNPACK_SWAP_BYTES),
    N(GL_UNPACK_IMAGE_HEIGHT), N(GL_UNPACK_SKIP_IMAGES)};
static const named settings[] = {
    N(GL_CURRENT_PROGRAM), N(GL_VERTEX_ARRAY_BINDING), N(GL_ARRAY_BUFFER_BINDING),
    N(GL_ELEMENT_ARRAY_BUFFER_BINDING), N(GL_PIXEL_PACK_BUFFER_BINDING),
    N(GL_PIXEL_UNPACK_BUFFER_BINDING), N(GL_UNIFORM_BUFFER_BINDING), N(GL_COPY_READ_BUFFER_BINDING),
    N(GL_COPY_WRITE_BUFFER_BINDING), N(GL_ACTIVE_TEXTURE), N(GL_DRAW_FRAMEBUFFER_BINDING),
    N(GL_READ_FRAMEBUFFER_BINDING), N(GL_RENDERBUFFER_BINDING), N(GL_READ_BUFFER),
    N(GL_DRAW_BUFFER0), N(GL_DRAW_BUFFER1), N(GL_DRAW_BUFFER2), N(GL_VIEWPORT), N(GL_SCISSOR_BOX),
    N(GL_BLEND_COLOR), N(GL_BLEND_SRC_RGB), N(GL_BLEND_DST_RGB), N(GL_BLEND_SRC_ALPHA),
    N(GL_BLEND_DST_ALPHA), N(GL_BLEND_EQUATION_RGB), N(GL_BLEND_EQUATION_ALPHA),
    N(GL_COLOR_WRITEMASK), N(GL_DEPTH_FUNC), N(GL_DEPTH_WRITEMASK), N(GL_DEPTH_RANGE),
    N(GL_COLOR_CLEAR_VALUE), N(GL_DEPTH_CLEAR_VALUE), N(GL_STENCIL_CLEAR_VALUE),
    N(GL_STENCIL_FUNC), N(GL_STENCIL_REF), N(GL_STENCIL_VALUE_MASK), N(GL_STENCIL_WRITEMASK),
    N(GL_STENCIL_FAIL), N(GL_STENCIL_PASS_DEPTH_FAIL), N(GL_STENCIL_PASS_DEPTH_PASS),
    N(GL_STENCIL_BACK_FUNC), N(GL_STENCIL_BACK_REF), N(GL_STENCIL_BACK_VALUE_MASK),
    N(GL_STENCIL_BACK_WRITEMASK), N(GL_STENCIL_BACK_FAIL), N(GL_STENCIL_BACK_PASS_DEPTH_FAIL),
    N(GL_STENCIL_BACK_PASS_DEPTH_PASS), N(GL_CULL_FACE_MODE), N(GL_FRONT_FACE), N(GL_POLYGON_MODE),
    N(GL_POLYGON_OFFSET_FACTOR), N(GL_POLYGON_OFFSET_UNITS), N(GL_CLIP_ORIGIN),
    N(GL_CLIP_DEPTH_MODE), N(GL_SAMPLE_COVERAGE_VALUE), N(GL_PRIMITIVE_RESTART_INDEX),
    N(GL_PROVOKING_VERTEX), N(GL_LOGIC_OP_MODE), N(GL_POINT_SIZE), N(GL_PROGRAM_POINT_SIZE),
    N(GL_POINT_SPRITE_COORD_ORIGIN), N(POINT_SPRITE), N(GL_MULTISAMPLE), N(GL_LINE_WIDTH)};
static const named indexed[] = {
    N(GL_BLEND), N(GL_COLOR_WRITEMASK), N(GL_BLEND_SRC_RGB), N(GL_BLEND_DST_ALPHA),
    N(GL_BLEND_EQUATION_RGB), N(GL_UNIFORM_BUFFER_BINDING)};
static const named of_each_unit[] = {
    N(GL_TEXTURE_BINDING_2D), N(GL_TEXTURE_BINDING_CUBE_MAP), N(GL_SAMPLER_BINDING)};
// clang-format on

static void drop_errors(void) {
    while (glGetError() != GL_NO_ERROR) continue;
}

// An incomplete texture, with a sampler that compares, on every unit.
static void bind_odd_objects(const host *h) {
    const GLenum targets[] = {GL_ARRAY_BUFFER,   GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                              GL_UNIFORM_BUFFER, GL_COPY_READ_BUFFER,  GL_COPY_WRITE_BUFFER};
    GLuint name;
    for (int i = 0; i < COUNT(targets); i++) {
        glGenBuffers(1, &name);
        glBindBuffer(targets[i], name);
        glBufferData(targets[i], 16, NULL, GL_STATIC_DRAW);
        if (targets[i] == GL_UNIFORM_BUFFER) glBindBufferBase(GL_UNIFORM_BUFFER, 0, name);
    }
    for (GLuint unit = 0; unit < ALL_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glGenSamplers(1, &name);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindSampler(unit, name);
    }
    glActiveTexture(GL_TEXTURE7);
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glUseProgram(h->plain_program);
    glBindVertexArray(h->vertex_array);
}

static void set_odd_fragment_state(void) {
    glScissor(3, 4, 5, 6);
    glBlendColor(0.1f, 0.2f, 0.3f, 0.4f);
    glBlendFuncSeparate(GL_DST_COLOR, GL_CONSTANT_COLOR, GL_SRC_ALPHA, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MIN);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glLogicOp(GL_INVERT);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glClearColor(0.3f, 0.4f, 0.5f, 0.6f);
    glClearDepthf(0.25f);
    glClearStencil(9);
    glStencilFuncSeparate(GL_FRONT, GL_NEVER, 3, 0x0F);
    glStencilFuncSeparate(GL_BACK, GL_EQUAL, 5, 0x37);
    glStencilOpSeparate(GL_FRONT, GL_INVERT, GL_INCR, GL_REPLACE);
    glStencilOpSeparate(GL_BACK, GL_REPLACE, GL_ZERO, GL_DECR);
    glStencilMaskSeparate(GL_FRONT, 0x12);
    glStencilMaskSeparate(GL_BACK, 0x24);
    glSampleCoverage(0.25f, GL_FALSE);
    glSampleMaski(0, 0);
    ((void (*)(GLenum, float))headless_load("glAlphaFunc"))(GL_NEVER, 0);
}

// Mesa takes these calls even in a context that does not offer them.
static void set_odd_draw_buffers(const host *h) {
    GLint major, minor;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    if (h->gl.api == HEADLESS_GLES && minor < 2) return;
    glDisablei(GL_BLEND, 2);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    if (h->gl.api == HEADLESS_GL && major < 4) return;
    glBlendFuncSeparatei(1, GL_ONE_MINUS_DST_COLOR, GL_ONE, GL_ZERO, GL_SRC_COLOR);
    glBlendEquationSeparatei(1, GL_FUNC_REVERSE_SUBTRACT, GL_MAX);
}

static void set_odd_raster_state(void) {
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonMode(GL_BACK, GL_POINT);
    glPolygonOffset(40, 1e5f);
    glDepthRangef(0.75f, 0.25f);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glPrimitiveRestartIndex(2);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glPointSize(3);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
}

// NVIDIA's ES contexts obey these, though ES has no such state for a guest to save.
static bool exists(const host *h, GLenum name) {
    const GLenum desktop[] = {GL_COLOR_LOGIC_OP,  GL_POLYGON_SMOOTH,   GL_PRIMITIVE_RESTART,
                              ALPHA_TEST,         POINT_SMOOTH,        POLYGON_STIPPLE,
                              GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES};
    for (int i = 0; i < COUNT(desktop); i++)
        if (name == desktop[i]) return h->gl.api == HEADLESS_GL;
    return true;
}

void set_odd_state(const host *h) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    bind_odd_objects(h);
    for (int i = 0; i < COUNT(switches); i++)
        if (exists(h, switches[i].value)) glEnable(switches[i].value);
    for (int i = 0; i < COUNT(pixel_store); i++)
        if (exists(h, pixel_store[i].value)) glPixelStorei(pixel_store[i].value, 8);
    set_odd_fragment_state();
    set_odd_draw_buffers(h);
    set_odd_raster_state();
    drop_errors();
}

void set_usual_state(void) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    for (int i = 0; i < COUNT(switches); i++) glDisable(switches[i].value);
    for (int i = 0; i < COUNT(pixel_store); i++) glPixelStorei(pixel_store[i].value, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    GLint drawn_into;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn_into);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)drawn_into);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(0xFF);
    glFrontFace(GL_CCW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glDepthRangef(0, 1);
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    drop_errors();
}

static float *next_value(gl_snapshot *state, const named *setting, int index) {
    assert_true(state->count < STATE_VALUES);
    state->values[state->count] = (struct state_value){setting->name, index, {0}};
    return state->values[state->count++].numbers;
}

static void read_all(gl_snapshot *state, const named *list, int count, int index) {
    for (int i = 0; i < count; i++) glGetFloatv(list[i].value, next_value(state, &list[i], index));
}

void take_snapshot(gl_snapshot *state) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    state->count = 0;
    for (int i = 0; i < COUNT(switches); i++)
        *next_value(state, &switches[i], 0) = glIsEnabled(switches[i].value);
    read_all(state, pixel_store, COUNT(pixel_store), 0);
    read_all(state, settings, COUNT(settings), 0);
    for (int i = 0; i < COUNT(indexed) * DRAW_BUFFERS; i++) {
        GLint numbers[4] = {0};
        glGetIntegeri_v(indexed[i / DRAW_BUFFERS].value, i % DRAW_BUFFERS, numbers);
        float *kept = next_value(state, &indexed[i / DRAW_BUFFERS], i % DRAW_BUFFERS);
        for (int k = 0; k < 4; k++) kept[k] = (float)numbers[k];
    }
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < HOST_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        read_all(state, of_each_unit, COUNT(of_each_unit), unit);
    }
    glActiveTexture((GLenum)active);
    drop_errors();
}

void expect_same_state(const gl_snapshot *before, const char *call) {
    GLenum error = glGetError();
    if (error) fail_msg("%s raised GL error 0x%X", call, error);
    static gl_snapshot after;
    take_snapshot(&after);
    for (int i = 0; i < before->count; i++) {
        const struct state_value *was = &before->values[i];
        for (int k = 0; k < 4; k++)
            if (was->numbers[k] != after.values[i].numbers[k])
                fail_msg("%s changed %s[%d] from %g to %g", call, was->name, was->index,
                         was->numbers[k], after.values[i].numbers[k]);
    }
}
