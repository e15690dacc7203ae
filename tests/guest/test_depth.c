// The mask, from every source and convention of depth.
#include "picture.h"
#include <stdlib.h>
#include <string.h>

#define ALIKE 0.005 // the share of pixels that another depth may change

static const GLenum depth_formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24,
                                       GL_DEPTH_COMPONENT32F, GL_DEPTH24_STENCIL8,
                                       GL_DEPTH32F_STENCIL8};
enum { DEPTH_FORMATS = sizeof depth_formats / sizeof *depth_formats };

static void expect_true_darkening(host *h, const gn_screen *screen) {
    picture shown = darkened_picture(h, screen);
    expect_true_shadows(h, &shown);
}

HOST_TEST(framebuffer_depth_in_each_format) {
    for (int i = 0; i < 3 * DEPTH_FORMATS; i++) {
        make_target((target_desc){.depth_format = depth_formats[i / 3],
                                  .renderbuffers = i % 3 == 1,
                                  .samples = i % 3 == 2 ? 4 : 0});
        expect_true_darkening(h, NULL);
    }
}

HOST_TEST(window_depth_with_and_without_stencil_and_msaa) {
    const int windows[][3] = {{16, 0, 0}, {24, 0, 0}, {24, 8, 0}, {24, 8, 4}};
    for (int i = 0; i < 4; i++) {
        assert_true(host_open_window(h, windows[i][0], windows[i][1], windows[i][2], false));
        expect_true_darkening(h, NULL);
    }
}

HOST_TEST(volumes_from_multisampled_depth) {
    h->lights[0].technique = GN_VOLUME;
    make_target((target_desc){.samples = 4});
    expect_true_darkening(h, NULL);
    assert_true(host_open_window(h, 24, 8, 4, false));
    expect_true_darkening(h, NULL);
}

HOST_TEST(a_depth_texture_that_is_still_attached_and_set_to_compare) {
    for (int i = 0; i < DEPTH_FORMATS; i++) {
        target made = make_target((target_desc){.depth_format = depth_formats[i]});
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        expect_true_darkening(h, &(gn_screen){.depth_texture = made.depth});
        glDeleteTextures(1, &made.depth); // so that GL gives the name to another format
    }
}

HOST_TEST(the_mask_is_what_darkening_multiplies_by) {
    picture darkened = darkened_picture(h, NULL), mask = read_texture(gn_mask(h->gn, NULL));
    expect_identical(&darkened, &mask);
}

static void expect_depth_from_colour(host *h, GLenum format, const char *colour, gn_screen screen) {
    picture usual = darkened_picture(h, NULL);
    screen.depth_texture = make_target((target_desc){.colour_format = format}).colour;
    draw_forward(h, colour_program(h, colour));
    picture mask = read_texture(gn_mask(h->gn, &screen));
    expect_true_shadows(h, &mask);
    expect_alike(colour, &usual, &mask, ALIKE);
}

// The host clears to white, which stands for the far plane.
HOST_TEST(linear_depth) {
    expect_depth_from_colour(h, GL_R32F, "vec4(distance_ahead / 100.0)",
                             (gn_screen){.depth_format = GN_DEPTH_LINEAR, .depth_scale = 100});
}

HOST_TEST(depth_packed_into_rgb) {
    expect_depth_from_colour(h, GL_RGBA8, "packed_depth(distance_ahead / 100.0)",
                             (gn_screen){.depth_format = GN_DEPTH_PACKED, .depth_scale = 100});
}

HOST_TEST(window_depth_in_a_colour_texture) {
    expect_depth_from_colour(h, GL_R32F, "vec4(gl_FragCoord.z)", (gn_screen){0});
}

static bool has_clip_control(const host *h) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    const char *name = h->gl.api == HEADLESS_GL ? "GL_ARB_clip_control" : "GL_EXT_clip_control";
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) return true;
    return false;
}

static void set_convention(host *h, unsigned clip, bool infinite) {
    const float near_plane = 0.5f, per_far = infinite ? 0 : 1 / 100.0f;
    float at_near = clip & GN_ZERO_TO_ONE ? 0 : -1, at_far = 1;
    if (clip & GN_REVERSED_Z) glm_swapf(&at_near, &at_far);
    h->projection[3][2] = (at_near - at_far) / (1 / near_plane - per_far);
    h->projection[2][2] = h->projection[3][2] * per_far - at_far;
    h->frame.clip = clip;
    if (!has_clip_control(h)) return;
    ((PFNGLCLIPCONTROLPROC)headless_load(h->gl.api == HEADLESS_GL ? "glClipControl"
                                                                  : "glClipControlEXT"))(
        clip & GN_UPPER_LEFT ? GL_UPPER_LEFT : GL_LOWER_LEFT,
        clip & GN_ZERO_TO_ONE ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

HOST_TEST(every_clip_convention_on_both_paths) {
    GLuint forward = colour_program(h, SHADOW_COLOUR);
    unsigned most =
        has_clip_control(h) ? GN_REVERSED_Z | GN_ZERO_TO_ONE | GN_UPPER_LEFT : GN_REVERSED_Z;
    for (unsigned i = 0; i < 2 * (most + 1); i++) {
        set_convention(h, i / 2, i % 2);
        expect_true_darkening(h, NULL);
        draw_forward(h, forward);
        picture shown = read_picture();
        expect_true_shadows(h, &shown);
    }
}

HOST_TEST(reversed_z_with_each_light_and_volumes) {
    make_target((target_desc){.depth_format = GL_DEPTH_COMPONENT32F});
    for (int i = 0; i < 6; i++) {
        h->lights[0] = usual_light((gn_light_type)(i / 2));
        h->lights[0].technique = i % 2 ? GN_VOLUME : GN_SOFT;
        set_convention(h, 0, false);
        host_restart(h, (gn_desc){0});
        picture usual = darkened_picture(h, NULL);
        set_convention(h, GN_REVERSED_Z | (has_clip_control(h) ? GN_ZERO_TO_ONE : 0), true);
        host_restart(h, (gn_desc){0});
        picture reversed = darkened_picture(h, NULL);
        expect_alike("reversed Z", &usual, &reversed, ALIKE);
        assert_true(colour_at(h, &reversed, (vec3){-0.7f, 0, 0.8f})[0] < 25);
    }
}

HOST_TEST(an_orthographic_camera) {
    glm_ortho(-4, 4, -3, 3, -10, 50, h->projection);
    expect_true_darkening(h, NULL);
}

HOST_TEST(a_viewport_that_is_part_of_the_target) {
    enum { LEFT = 37, BOTTOM = 21 };
    picture whole = darkened_picture(h, NULL);
    for (int i = 0; i < 3; i++) {
        target made = make_target(
            (target_desc){LEFT + 2 * WIDTH, BOTTOM + 2 * HEIGHT, .samples = i == 2 ? 4 : 0});
        glViewport(0, 0, LEFT + 2 * WIDTH, BOTTOM + 2 * HEIGHT);
        draw_scene(h, h->plain_program); // depth outside the viewport, which must not be shaded
        glEnable(GL_SCISSOR_TEST);
        glScissor(LEFT, BOTTOM, WIDTH, HEIGHT);
        glViewport(LEFT, BOTTOM, WIDTH, HEIGHT);
        draw_darkened(h, &(gn_screen){.depth_texture = i == 1 ? made.depth : 0});
        glDisable(GL_SCISSOR_TEST);
        picture part = read_picture_at(LEFT, BOTTOM), white;
        expect_true_shadows(h, &part);
        if (i < 2) expect_alike("viewport", &whole, &part, ALIKE);
        memset(&white, 255, sizeof white);
        picture right = read_picture_at(LEFT + WIDTH, BOTTOM),
                above = read_picture_at(LEFT, BOTTOM + HEIGHT);
        expect_identical(&right, &white);
        expect_identical(&above, &white);
    }
}

HOST_TEST(row_major_matrices) {
    picture usual = darkened_picture(h, NULL);
    host_restart(h, (gn_desc){.row_major = true});
    draw_scene(h, h->plain_program);
    glm_mat4_transpose(h->view);
    glm_mat4_transpose(h->projection);
    for (int i = 0; i < h->frame.caster_count; i++) glm_mat4_transpose(h->boxes[i]);
    expect_ok(h, gn_render(h->gn, &h->frame));
    picture mask = read_texture(gn_mask(h->gn, NULL));
    expect_identical(&usual, &mask);
}

// The widest run of pixels in a row that are off by more than a tenth.
static int widest_fringe(const picture *shown, const picture *ideal) {
    int widest = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0, run = 0; x < WIDTH; x++) {
            run = abs(shown->pixels[y][x][0] - ideal->pixels[y][x][0]) > 25 ? run + 1 : 0;
            widest = run > widest ? run : widest;
        }
    }
    return widest;
}

// Wires 1 cm wide at 2 m, before a wall at 20 m, with the pixels of a 1080p picture of 60 degrees.
static picture stage_wires(host *h, bool wires_lit) {
    h->frame.caster_count = 0;
    h->lights[0] = (gn_light){.direction = {0, -1, -1}, .size = GN_SUN_SIZE};
    look(h, (vec3){0, 0, 0}, (vec3){0, 0, -1}, 9.2f, 0.1f, 500);
    add_box(h, (vec3){0, 0, -20.5f}, (vec3){10, 10, 1});
    for (int i = -4; i <= 4; i++)
        add_box(h, (vec3){0.0413f * (float)i, 0, -2}, (vec3){0.01f, 1, 1e-4f});
    draw_scene(h, h->plain_program);
    glDepthFunc(GL_LEQUAL);
    glUniform3f(glGetUniformLocation(h->plain_program, "paint"), 0, 0, 0);
    draw_box_range(h, !wires_lit, wires_lit ? 1 : h->frame.caster_count - 1);
    add_box(h, (vec3){0, 8, wires_lit ? -12 : 6}, (vec3){12, 0.1f, 12})->role = GN_CAST_ONLY;
    return read_picture();
}

HOST_TEST(msaa_edges_with_a_screen_space_mask) {
    make_target((target_desc){.samples = 4});
    GLuint forward = colour_program(h, SHADOW_COLOUR);
    for (int wires_lit = 0; wires_lit < 2; wires_lit++) {
        picture ideal = stage_wires(h, wires_lit);
        draw_forward(h, forward);
        picture shown = read_picture();
        expect_alike("gn_shadow() under MSAA", &shown, &ideal, 0);
        shown = darkened_picture(h, &(gn_screen){.blur = 4});
        print_message("the mask's widest fringe: %d pixels\n", widest_fringe(&shown, &ideal));
        assert_true(widest_fringe(&shown, &ideal) <= 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_APIS(framebuffer_depth_in_each_format),
        ON_BOTH_APIS(window_depth_with_and_without_stencil_and_msaa),
        ON_BOTH_APIS(volumes_from_multisampled_depth),
        ON_BOTH_APIS(a_depth_texture_that_is_still_attached_and_set_to_compare),
        ON_BOTH_APIS(the_mask_is_what_darkening_multiplies_by),
        ON_BOTH_APIS(linear_depth),
        ON_BOTH_APIS(depth_packed_into_rgb),
        ON_BOTH_APIS(window_depth_in_a_colour_texture),
        ON_BOTH_APIS(every_clip_convention_on_both_paths),
        ON_BOTH_APIS(reversed_z_with_each_light_and_volumes),
        ON_BOTH_APIS(an_orthographic_camera),
        ON_BOTH_APIS(a_viewport_that_is_part_of_the_target),
        ON_BOTH_APIS(row_major_matrices),
        ON_BOTH_APIS(msaa_edges_with_a_screen_space_mask)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
