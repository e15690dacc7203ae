// Every call leaves GL as it found it, and draws the same whatever it found.
#include "odd_state.h"
#include "picture.h"
#include <stdlib.h>
#include <string.h>

enum { LEFT = 10, BOTTOM = 20, FRAMES = 3, PICTURES = GN_SHOW_VOLUMES + 1, HOST_STENCIL = 0x5A };

typedef struct session {
    host *h;
    bool odd;
    gl_snapshot before;
    picture darkened[FRAMES], mask, forward, inspected[PICTURES];
} session;

// Runs a call in odd state, if the session has that, and checks the state afterwards.
#define GUARDED(s, call)                                                                           \
    do {                                                                                           \
        if ((s)->odd) set_odd_state((s)->h);                                                       \
        take_snapshot(&(s)->before);                                                               \
        call;                                                                                      \
        expect_same_state(&(s)->before, #call);                                                    \
        set_usual_state();                                                                         \
    } while (0)

static gn_mesh create_skinned_cube(gn_context *gn) {
    static const uint8_t joints[8][4] = {{0}};
    static const float weights[8][4] = {{1}, {1}, {1}, {1}, {1}, {1}, {1}, {1}};
    gn_mesh_desc desc = cube_desc;
    desc.joints.data = joints;
    desc.weights.data = weights;
    desc.uvs = (gn_stream){.data = desc.positions.data, .stride = sizeof(vec3)};
    return gn_mesh_create(gn, &desc);
}

static GLuint make_grey_texture(void) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (uint8_t[]){200, 200, 200, 200});
    return texture;
}

static void draw_frames(session *s) {
    host *h = s->h;
    GLuint forward = colour_program(h, SHADOW_COLOUR), mask = 0;
    GUARDED(s, expect_ok(h, gn_attach(h->gn, forward)));
    for (int frame = 0; frame < FRAMES; frame++) {
        h->boxes[2][3][0] = 1.5f - 0.1f * (float)frame;
        GUARDED(s, expect_ok(h, gn_render(h->gn, &h->frame)));
        draw_scene(h, forward);
        s->forward = read_picture_at(LEFT, BOTTOM);
        draw_scene(h, h->plain_program);
        GUARDED(s, expect_ok(h, gn_darken(h->gn, NULL)));
        s->darkened[frame] = read_picture_at(LEFT, BOTTOM);
    }
    GUARDED(s, mask = gn_mask(h->gn, &(gn_screen){.blur = 2}));
    s->mask = read_texture(mask);
    for (gn_picture shown = 0; shown < PICTURES; shown++) {
        GUARDED(s, expect_ok(h, gn_inspect(h->gn, NULL, shown)));
        s->inspected[shown] = read_picture_at(LEFT, BOTTOM);
    }
}

// The last box is skinned and cut out, and the one before it is glass.
static void run_session(session *s) {
    host *h = s->h;
    gn_desc desc = host_desc(h, (gn_desc){0});
    mat4 bone = GLM_MAT4_IDENTITY_INIT;
    gn_caster *skinned = &h->casters[h->frame.caster_count - 1];
    GUARDED(s, gn_destroy(h->gn));
    GUARDED(s, h->gn = gn_create(&desc));
    GUARDED(s, assert_true(host_upload_cube(h)));
    GUARDED(s, skinned->mesh = create_skinned_cube(h->gn));
    skinned->bones = bone[0];
    skinned->bone_count = 1;
    draw_frames(s);
    GUARDED(s, assert_non_null(gn_glsl(h->gn, version_line(h))));
    GUARDED(s, assert_true(gn_query(h->gn).gpu_bytes > 0));
    GUARDED(s, gn_mesh_destroy(h->gn, skinned->mesh));
    GUARDED(s, assert_int_equal(gn_render(h->gn, &h->frame), GN_BAD_ARGUMENT));
    GUARDED(s, assert_int_equal(gn_darken(h->gn, NULL), GN_BAD_ARGUMENT));
}

static void expect_odd_state_to_change_nothing(host *h, gn_technique technique) {
    static session usual, odd;
    for (int i = 0; i < h->frame.light_count; i++) h->lights[i].technique = technique;
    usual = (session){.h = h};
    run_session(&usual);
    odd = (session){.h = h, .odd = true};
    run_session(&odd);
    assert_true(share_differing(&usual.darkened[0], &usual.darkened[FRAMES - 1], 25) > 0);
    for (int i = 0; i < FRAMES; i++) expect_identical(&usual.darkened[i], &odd.darkened[i]);
    for (int i = 0; i < PICTURES; i++) expect_identical(&usual.inspected[i], &odd.inspected[i]);
    expect_identical(&usual.mask, &odd.mask);
    expect_identical(&usual.forward, &odd.forward);
}

static void furnish(host *h, int samples) {
    add_box(h, (vec3){0, 2, 1}, (vec3){1, 0.1f, 1})->transmit[0] = 0.8f;
    gn_caster *cut_out = add_box(h, (vec3){-3, 1, -1}, (vec3){1, 1, 1});
    cut_out->texture = make_grey_texture();
    cut_out->alpha_cutoff = 0.5f;
    h->lights[0].size = 0.05f;
    make_target((target_desc){2 * WIDTH, 2 * HEIGHT, .depth_format = GL_DEPTH24_STENCIL8,
                              .samples = samples});
    glViewport(LEFT, BOTTOM, WIDTH, HEIGHT);
}

HOST_TEST(leftover_gl_state_with_each_technique) {
    furnish(h, 0);
    for (gn_technique technique = 0; technique <= GN_VOLUME; technique++)
        expect_odd_state_to_change_nothing(h, technique);
}

HOST_TEST(leftover_gl_state_with_several_lights_and_msaa) {
    furnish(h, 4);
    h->lights[h->frame.light_count++] = usual_light(GN_POINT);
    h->lights[1].intensity = 30;
    expect_odd_state_to_change_nothing(h, GN_HARD);
}

HOST_TEST(leftover_gl_state_in_the_compatibility_profile) {
    // Pretending to be older, Mesa reports this profile for a context that lacks its state.
    if (getenv("MESA_GL_VERSION_OVERRIDE")) skip();
    assert_true(host_open_window(h, 24, 8, 0, true));
    furnish(h, 4);
    expect_odd_state_to_change_nothing(h, GN_HARD);
}

static picture read_second_buffer(void) {
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    picture shown = read_picture();
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    return shown;
}

HOST_TEST(other_draw_buffers_depth_and_stencil_are_left_alone) {
    static session s;
    s = (session){.h = h, .odd = true};
    make_target((target_desc){.depth_format = GL_DEPTH24_STENCIL8});
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, h->canvas.colour,
                           0);
    h->lights[0].technique = GN_VOLUME;
    draw_forward(h, h->plain_program);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferfv(GL_COLOR, 1, (float[4]){0.2f, 0.4f, 0.6f, 0.8f});
    glClearBufferiv(GL_STENCIL, 0, &(GLint){HOST_STENCIL});
    picture second = read_second_buffer();
    GUARDED(&s, expect_ok(h, gn_darken(h->gn, NULL)));
    picture first = read_picture(), second_after = read_second_buffer();
    expect_true_shadows(h, &first);
    expect_identical(&second, &second_after);

    // The same scene passes an equal depth and stencil at every pixel that it covers.
    glDrawBuffers(1, (GLenum[]){GL_COLOR_ATTACHMENT0});
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_EQUAL);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, HOST_STENCIL, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    draw_box_range(h, 0, h->frame.caster_count);
    picture repainted = read_picture(), white;
    memset(&white, 255, sizeof white);
    expect_identical(&repainted, &white);
}

HOST_TEST(a_pending_error_stays_the_hosts) {
    glEnable(GL_TEXTURE_3D + 1);
    host_restart(h, (gn_desc){0});
    draw_darkened(h, NULL);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
}

HOST_TEST(a_deleted_program_in_use_raises_no_error) {
    draw_forward(h, colour_program(h, "vec4(1.0)"));
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glDeleteProgram((GLuint)program);
    expect_ok(h, gn_darken(h->gn, NULL));
    picture shown = read_picture();
    expect_true_shadows(h, &shown);
}

HOST_TEST(skip_restore_still_draws_from_odd_state) {
    picture restored = darkened_picture(h, NULL);
    host_restart(h, (gn_desc){.skip_restore = true});
    set_odd_state(h);
    expect_ok(h, gn_render(h->gn, &h->frame));
    set_usual_state();
    draw_scene(h, h->plain_program);
    set_odd_state(h);
    expect_ok(h, gn_darken(h->gn, NULL));
    set_usual_state();
    picture skipped = read_picture();
    expect_identical(&restored, &skipped);
}

HOST_TEST(the_depth_pass_spares_the_hosts_meshes) {
    h->frame.caster_count = 1;
    for (int i = 0; i < 1000; i++)
        add_box(h, (vec3){(float)(i % 40) * 0.3f - 6, 0.3f, floorf((float)i / 40) * 0.4f - 5},
                (vec3){0.1f, 0.2f, 0.1f});
    draw_scene(h, colour_program(h, "vec4(fract(position), 1.0)"));
    picture before = read_picture();
    expect_ok(h, gn_render(h->gn, &h->frame));
    gn_info info = gn_query(h->gn);
    print_message("%d draws for %d maps\n", info.draws, info.refits);
    assert_true(info.casters_drawn >= 1000);
    assert_true(info.draws <=
                2 * (info.refits + 1)); // each map, and the survey, is also cleared or read

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL, h->frame.caster_count);
    picture after = read_picture();
    expect_identical(&before, &after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_APIS(leftover_gl_state_with_each_technique),
        ON_BOTH_APIS(leftover_gl_state_with_several_lights_and_msaa),
        ON_API(leftover_gl_state_in_the_compatibility_profile, "", host_setup_gl),
        ON_BOTH_APIS(other_draw_buffers_depth_and_stencil_are_left_alone),
        ON_BOTH_APIS(a_pending_error_stays_the_hosts),
        ON_BOTH_APIS(a_deleted_program_in_use_raises_no_error),
        ON_BOTH_APIS(skip_restore_still_draws_from_odd_state),
        ON_BOTH_APIS(the_depth_pass_spares_the_hosts_meshes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
