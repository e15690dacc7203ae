// gn_darken straight into a canvas, from state that a host left behind. check.js calls these.
#include "../../examples/web/port/headless.h"
#include <emscripten.h>
#include <emscripten/html5.h>

#include "../package/plane.h"

static gn_context *gn;

EMSCRIPTEN_KEEPALIVE void canvas_open(bool antialias, bool stencil) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.antialias = antialias;
    wanted.stencil = stencil;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#plane", &wanted));
}

static void leave_state_behind(void) {
    GLuint sampler;
    glGenSamplers(1, &sampler);
    for (GLuint unit = 0; unit < 32; unit++) glBindSampler(unit, sampler);
    glActiveTexture(GL_TEXTURE7);
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 2, 3, 4);
    glDepthMask(GL_FALSE);
    glFrontFace(GL_CW);
}

static bool state_is_as_left(void) {
    const GLenum names[] = {GL_ACTIVE_TEXTURE, GL_SCISSOR_TEST, GL_DEPTH_WRITEMASK, GL_FRONT_FACE};
    const GLint values[] = {GL_TEXTURE7, GL_TRUE, GL_FALSE, GL_CW};
    for (int i = 0; i < 4; i++) {
        GLint found = -1;
        glGetIntegerv(names[i], &found);
        if (found != values[i]) return false;
    }
    return true;
}

// Returns what went wrong, or NULL.
EMSCRIPTEN_KEEPALIVE const char *canvas_draw(gn_technique technique) {
    if (!gn) gn = gn_create(NULL);
    glViewport(10, 20, SIDE, SIDE);
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    clear_to_plane();
    leave_state_behind();
    if (!shade_plane(gn, technique)) return gn_query(gn).error;
    if (glGetError() != GL_NO_ERROR) return "GL reported an error";
    if (!state_is_as_left()) return "the state changed";
    return shadow_is_right() ? NULL : "the shadow is wrong";
}

// Returns whether a frame was refused, as it must be while the context is lost.
EMSCRIPTEN_KEEPALIVE bool canvas_close(void) {
    bool refused = gn_darken(gn, NULL) == GN_GL_FAILED;
    gn_destroy(gn);
    gn = NULL;
    return refused;
}
