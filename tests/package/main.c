// A user's program, built against each way of getting gnomon.
#include "headless.h"
#include "plane.h"
#include <stdio.h>

int main(void) {
    headless gl;
    const char *problem = headless_open(&gl, HEADLESS_GL);
    if (problem) return fprintf(stderr, "%s\n", problem), 1;
    GLuint framebuffer, images[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, images);
    for (int depth = 0; depth < 2; depth++) {
        glBindRenderbuffer(GL_RENDERBUFFER, images[depth]);
        glRenderbufferStorage(GL_RENDERBUFFER, depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, images[depth]);
    }
    glViewport(0, 0, SIDE, SIDE);
    clear_to_plane();
    gn_context *gn = gn_create(NULL);
    bool right = shade_plane(gn, GN_SOFT) && shadow_is_right();
    gn_destroy(gn);
    puts(right ? "the shadow is right" : "the shadow is wrong");
    return !right;
}
