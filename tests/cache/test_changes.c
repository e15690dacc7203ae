// Maps that were patched frame after frame must give what maps drawn afresh give.
#include "truth.h"
#include "world.h"

#include <string.h>

enum { FRAMES = 60 };

// Ending the frame makes the library's read-backs arrive at the same time in every run.
static gn_info shoot(world *w) {
    world_stage(w);
    studio_shoot(w->s);
    glFinish();
    return gn_query(w->s->gn);
}

// New versions make gnomon draw every caster again, and the floor lies under all that is seen.
// Returns how many pixels that changes, or -1 if the fit has changed too.
static int pixels_that_a_redraw_changes(world *w) {
    static uint8_t patched[SIDE][MOST_WIDTH][4];
    memcpy(patched, w->s->pixels, sizeof patched);
    w->version++;
    if (shoot(w).refits) return -1;
    int changed = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) changed += memcmp(patched[y][x], w->s->pixels[y][x], 3) != 0;
    return changed;
}

// A fit that has been held too long would pass the redraw, but not this.
static void check_against_rays(world *w, int frame, const char *change) {
    studio *s = w->s;
    if (s->light_count > 1) return;
    const traced_picture *truth = trace_studio(s, false);
    int wrong = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            wrong += truth->pixels[y][x].scored &&
                     fabs(s->pixels[y][x][0] / 255.0 - truth->pixels[y][x].shade.x) > 0.98 &&
                     is_clear_of_edges(s, truth, x, y, 2);
    if (wrong > 10)
        fail_msg("seed %d, frame %d, after %s: %d pixels are wrong", (int)w->die.seed, frame,
                 change, wrong);
}

static void play(void **state, studio_path path, int seed) {
    static world w;
    world_start(&w, studio_clear(state, path), seed);
    int checks = 0, compared = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const char *change = world_change(&w);
        while (one_in(&w.die, 3)) change = world_change(&w);
        shoot(&w);
        if (frame % 5 != 4) continue;
        check_against_rays(&w, frame, change);
        int changed = pixels_that_a_redraw_changes(&w);
        checks++;
        compared += changed >= 0;
        if (changed > 0)
            fail_msg("seed %d, frame %d, after %s: %d pixels were stale", seed, frame, change,
                     changed);
    }
    print_message("  seed %d: %d of %d redraws kept the fit, and were identical\n", seed, compared,
                  checks);
    assert_true(2 * compared >= checks);
}

static void patched_maps_equal_redrawn_ones(void **state) {
    const studio *s = *state;
    for (int seed = 1; seed <= 4; seed++)
        if (seed % 2 == (s->gl.api == HEADLESS_GL))
            play(state, seed == 3 ? BY_GN_SHADOW : BY_MASK, seed);
}

static void a_still_scene_draws_no_casters(void **state) {
    static world w;
    for (int seed = 1; seed <= 3; seed += 2) {
        world_start(&w, studio_clear(state, seed == 3 ? BY_GN_SHADOW : BY_MASK), seed);
        for (int frame = 0; frame < 20; frame++) {
            if (frame < 8) world_change(&w);
            shoot(&w);
        }
        for (int frame = 0; frame < 6; frame++) {
            thing first = w.things[0]; // casters have ids, so their order is no change
            w.things[0] = w.things[w.thing_count - 1];
            w.things[w.thing_count - 1] = first;
            w.s->lights->color[0] = (float)frame;
            world_stage(&w);
            studio_render(w.s);
            gn_info info = gn_query(w.s->gn);
            assert_int_equal(info.casters_drawn, 0);
            assert_int_equal(info.refits, 0);
            shoot(&w);
        }
    }
}

static void a_caster_that_arrived_out_of_sight_casts_on_return(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_light(s, (gn_light){.direction = {0, -1, 0}});
    studio_look_down(s, 4);
    // Off the floor's edge and back, in steps too short to be cuts.
    const double places[] = {12.4, 14.3, 16.2, 14.3, 12.4};
    for (int frame = 0; frame < COUNT_OF(places); frame++) {
        studio_aim(s, (vec3){places[frame], 10, 0}, on_floor(places[frame], 0));
        if (frame == 2)
            studio_add(s, plate(8, 9, -1, 1, 8), NULL, (gn_caster){.role = GN_CAST_ONLY});
        studio_shoot(s);
    }
    assert_shade(s, on_floor(8.7, 0), grey(0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_caster_that_arrived_out_of_sight_casts_on_return),
        cmocka_unit_test(patched_maps_equal_redrawn_ones),
        cmocka_unit_test(a_still_scene_draws_no_casters)};
    return RUN_ON_BOTH_APIS(tests);
}
