#include "picture.h"

#include <stdlib.h>

picture read_picture_at(int x, int y) {
    GLint bound, viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGetIntegerv(GL_VIEWPORT, viewport);
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    if (samples && bound) { // glReadPixels resolves only a window
        target resolved = make_target((target_desc){.width = x + WIDTH, .height = y + HEIGHT});
        glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)bound);
        glBlitFramebuffer(x, y, x + WIDTH, y + HEIGHT, x, y, x + WIDTH, y + HEIGHT,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.framebuffer);
    }
    picture shown;
    glReadPixels(x, y, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, shown.pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)bound);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return shown;
}

picture read_picture(void) {
    return read_picture_at(0, 0);
}

picture read_texture(GLuint texture) {
    GLint bound;
    GLuint framebuffer;
    assert_true(texture);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    picture shown = read_picture();
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)bound);
    glDeleteFramebuffers(1, &framebuffer);
    return shown;
}

picture darkened_picture(host *h, const gn_screen *screen) {
    draw_darkened(h, screen);
    return read_picture();
}

double share_differing(const picture *a, const picture *b, int levels) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t *p = a->pixels[y][x], *q = b->pixels[y][x];
            count +=
                abs(p[0] - q[0]) > levels || abs(p[1] - q[1]) > levels || abs(p[2] - q[2]) > levels;
        }
    }
    return (double)count / (WIDTH * HEIGHT);
}

void expect_alike(const char *what, const picture *a, const picture *b, double most) {
    double share = share_differing(a, b, 25);
    print_message("%s: %.3f%% of pixels differ\n", what, 100 * share);
    assert_true(share <= most);
}

void expect_identical(const picture *a, const picture *b) {
    double share = share_differing(a, b, 0);
    if (share > 0) fail_msg("%.3f%% of pixels differ", 100 * share);
}

// How far along a ray its first box is, or `limit`. Boxes of the given role are passed over.
static float cast_ray(const host *h, const vec3 from, const vec3 along, float limit,
                      gn_role absent) {
    for (int i = 0; i < h->frame.caster_count; i++) {
        float enters = 0, leaves = limit;
        for (int k = 0; k < 3; k++) {
            float middle = (h->boxes[i][3][k] - from[k]) / along[k];
            float half = fabsf(h->boxes[i][k][k] / along[k]);
            enters = fmaxf(enters, middle - half);
            leaves = fminf(leaves, middle + half);
        }
        if (enters < leaves && h->casters[i].role != absent) limit = enters;
    }
    return limit;
}

static bool is_lit(const host *h, mat4 unproject, int x, int y) {
    const gn_light *light = &h->lights[0];
    float reversed = h->frame.clip & GN_REVERSED_Z ? -1 : 1;
    vec4 screen = {0, 0, WIDTH, h->frame.clip & GN_UPPER_LEFT ? -HEIGHT : HEIGHT};
    if (screen[3] < 0) screen[1] = HEIGHT;
    vec3 from, ray, point, to_light;
    glm_unprojecti((vec3){(float)x + 0.5f, (float)y + 0.5f, 0.5f - 0.5f * reversed}, unproject,
                   screen, from);
    glm_unprojecti((vec3){(float)x + 0.5f, (float)y + 0.5f, 0.75f}, unproject, screen, ray);
    glm_vec3_sub(ray, from, ray);
    glm_vec3_normalize(ray);
    float distance = cast_ray(h, from, ray, 1e4f, GN_CAST_ONLY);
    if (distance == 1e4f) return true;
    for (int k = 0; k < 3; k++) {
        point[k] = from[k] + (distance - 1e-3f) * ray[k];
        to_light[k] =
            light->type == GN_SUN ? -1e3f * light->direction[k] : light->position[k] - point[k];
    }
    return cast_ray(h, point, to_light, 1, GN_RECEIVE_ONLY) == 1;
}

void expect_true_shadows(host *h, const picture *shown) {
    static bool lit[HEIGHT][WIDTH];
    mat4 unproject;
    glm_mat4_mul(h->projection, h->view, unproject);
    glm_mat4_inv(unproject, unproject);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        lit[i / WIDTH][i % WIDTH] = is_lit(h, unproject, i % WIDTH, i / WIDTH);
    int dark = 0, wrong = 0;
    for (int y = 1; y < HEIGHT - 1; y++) {
        for (int x = 1; x < WIDTH - 1; x++) {
            int lit_nearby = 0;
            for (int i = 0; i < 9; i++) lit_nearby += lit[y - 1 + i / 3][x - 1 + i % 3];
            dark += lit_nearby == 0;
            wrong += lit_nearby == 0 ? shown->pixels[y][x][1] > 64
                                     : lit_nearby == 9 && shown->pixels[y][x][1] < 191;
        }
    }
    if (dark < 200 || wrong > dark / 50)
        fail_msg("%d pixels are wrong; %d should be dark", wrong, dark);
}

const uint8_t *colour_at(host *h, const picture *shown, vec3 point) {
    mat4 view_projection;
    vec3 pixel;
    glm_mat4_mul(h->projection, h->view, view_projection);
    glm_project(point, view_projection, (vec4){0, 0, WIDTH, HEIGHT}, pixel);
    assert_true(pixel[0] >= 0 && pixel[0] < WIDTH && pixel[1] >= 0 && pixel[1] < HEIGHT);
    return shown->pixels[(int)pixel[1]][(int)pixel[0]];
}
