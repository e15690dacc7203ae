// Several contexts and cameras, resizing, and a lost context.
#include "picture.h"
#include <string.h>

HOST_TEST(two_contexts_in_one_process) {
    void *state;
    assert_int_equal((h->gl.api == HEADLESS_GL ? host_setup_es : host_setup_gl)(&state), 0);
    host *other = state, *both[] = {h, other};
    other->lights[0] = usual_light(GN_POINT);
    for (int frame = 0; frame < 4; frame++) {
        host *now = both[frame % 2], *idle = both[1 - frame % 2];
        assert_true(headless_make_current(&now->gl));
        assert_int_equal(gn_render(idle->gn, &idle->frame), GN_GL_FAILED);
        assert_non_null(strstr(idle->message, "not current"));
        now->boxes[2][3][0] -= 0.2f;
        picture shown = darkened_picture(now, NULL);
        expect_true_shadows(now, &shown);
    }
    assert_int_equal(host_teardown(&state), 0);
    assert_true(headless_make_current(&h->gl));
}

static void choose_player(host *h, int player) {
    h->frame.camera = player;
    look(h, (vec3){player ? -4 : 2, 5, 6}, (vec3){0, 0.5f, 0}, 50, 0.5f, 100);
    glViewport(player * WIDTH, 0, WIDTH, HEIGHT);
    glScissor(player * WIDTH, 0, WIDTH, HEIGHT);
}

HOST_TEST(split_screen_on_both_paths) {
    make_target((target_desc){2 * WIDTH, HEIGHT});
    glEnable(GL_SCISSOR_TEST);
    GLuint forward = colour_program(h, SHADOW_COLOUR);
    for (int frame = 0; frame < 12; frame++) {
        for (int player = 0; player < 2; player++) {
            choose_player(h, player);
            if (frame % 2)
                draw_forward(h, forward);
            else
                draw_darkened(h, NULL);
            if (frame >= 10) assert_int_equal(gn_query(h->gn).refits, 0); // each keeps its own maps
        }
        for (int player = 0; player < 2; player++) {
            choose_player(h, player);
            picture shown = read_picture_at(player * WIDTH, 0);
            expect_true_shadows(h, &shown);
        }
    }
}

HOST_TEST(resizing) {
    const int sizes[][2] = {{640, 360}, {1, 1}, {33, 301}, {WIDTH + 1, HEIGHT}};
    draw_darkened(h, NULL);
    gn_info first = gn_query(h->gn);
    for (int i = 0; i < 4; i++) {
        make_target((target_desc){sizes[i][0], sizes[i][1]});
        draw_darkened(h, NULL);
        make_target((target_desc){0});
        picture shown = darkened_picture(h, NULL);
        expect_true_shadows(h, &shown);
    }
    gn_info last = gn_query(h->gn);
    assert_int_equal(last.gpu_bytes, first.gpu_bytes);
    assert_memory_equal(last.textures, first.textures, sizeof first.textures); // sokol keeps them
}

// Of a dozen frames, all but the first, which makes the atlas for the viewport.
static int later_refits(host *h) {
    int refits = 0;
    for (int frame = 0; frame < 12; frame++) {
        draw_darkened(h, NULL);
        glFinish();
        refits += frame ? gn_query(h->gn).refits : 0;
    }
    return refits;
}

HOST_TEST(a_still_view_is_fitted_again_when_it_grows) {
    glViewport(0, 0, WIDTH / 5, HEIGHT / 5);
    later_refits(h);
    glViewport(0, 0, WIDTH, HEIGHT);
    assert_true(later_refits(h) > 0);
    assert_int_equal(later_refits(h), 0);
}

static picture tenth_frame(host *h) {
    for (int frame = 0; frame < 9; frame++) draw_darkened(h, NULL);
    return darkened_picture(h, NULL);
}

// The old gn_context is destroyed once the new GL context is current and reusing its names.
HOST_TEST(context_loss) {
    picture first = tenth_frame(h);
    int blocks = h->live_blocks;
    for (int cycle = 0; cycle < 5; cycle++) {
        gn_context *lost = h->gn;
        host_close_gl(h);
        assert_int_equal(gn_render(lost, &h->frame), GN_GL_FAILED);
        assert_non_null(strstr(h->message, "lost"));
        assert_int_equal(gn_mask(lost, NULL), 0);
        host_open_gl(h, h->gl.api);
        h->gn = NULL;
        host_restart(h, (gn_desc){0});
        picture again = tenth_frame(h);
        expect_identical(&first, &again);
        gn_destroy(lost);
        again = darkened_picture(h, NULL);
        expect_identical(&first, &again);
        assert_int_equal(h->live_blocks, blocks);
    }
}

HOST_TEST(steady_frames_allocate_nothing) {
    enum { PERIOD = 16 };
    h->casters[2].transmit[0] = 0.5f;
    h->lights[h->frame.light_count++] = usual_light(GN_POINT);
    for (int frame = 0; frame < 3 * PERIOD; frame++) {
        float turn = 2 * GLM_PIf * (float)(frame % PERIOD) / PERIOD;
        if (frame == 2 * PERIOD) h->allocations = 0;
        h->boxes[1][3][0] = 0.3f * sinf(turn) - 1;
        h->lights[1].position[0] = 0.3f * cosf(turn);
        look(h, (vec3){2 + 0.2f * sinf(turn), 5, 6}, (vec3){0, 0.5f, 0}, 50, 0.5f, 100);
        draw_darkened(h, NULL);
    }
    assert_int_equal(h->allocations, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH_APIS(two_contexts_in_one_process),
                                       ON_BOTH_APIS(split_screen_on_both_paths),
                                       ON_BOTH_APIS(resizing),
                                       ON_BOTH_APIS(a_still_view_is_fitted_again_when_it_grows),
                                       ON_BOTH_APIS(context_loss),
                                       ON_BOTH_APIS(steady_frames_allocate_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
