// Random calls with hostile values. Any may be refused, but none may crash, leak, raise a GL error
// or spoil a later frame.
#include "truth.h"
#include "world.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct tally {
    int blocks, messages, accepted, refused;
} tally;

static void *count_blocks(void *user, void *old, size_t size) {
    ((tally *)user)->blocks += (size && !old) - (old && !size);
    if (size) return realloc(old, size);
    free(old);
    return NULL;
}

static void count_messages(void *user, gn_result code, const char *text) {
    ((tally *)user)->messages++;
    assert_true(code != GN_OK && *text && !strchr(text, '\n'));
}

static float odd_float(dice *die) {
    static const float values[] = {0,          1e-45f, 1e-30f, 1e-12f, 1e-5f,   0.5f,     1,
                                   3.1415927f, 1e4f,   1e12f,  1e30f,  FLT_MAX, INFINITY, NAN};
    return values[random_below(die, COUNT_OF(values))] * (one_in(die, 4) ? -1.0f : 1);
}

static int odd_int(dice *die) {
    static const int values[] = {INT_MIN, -1, 0, 1, 2, 3, 7, 8, 100, INT_MAX};
    return values[random_below(die, COUNT_OF(values))];
}

// All that one frame's calls are given.
typedef struct calls {
    gn_frame frame;
    float4 view[4], projection[4];
    gn_light lights[MOST_LIGHTS];
    gn_screen screen;
} calls;

static float *any_in_matrix(dice *die, float4 *columns) {
    return (float *)columns + random_below(die, 16);
}

static void spoil(world *w, calls *next) {
    dice *die = &w->die;
    int axis = random_below(die, 3), chosen = random_below(die, w->s->caster_count);
    gn_light *light = &next->lights[random_below(die, next->frame.light_count)];
    gn_caster *caster = &w->s->casters[chosen];
    thing *item = &w->things[random_below(die, w->thing_count)];
    float4 *transform = w->s->transforms[chosen];
    float *reals[] = {any_in_matrix(die, next->view),
                      any_in_matrix(die, next->projection),
                      any_in_matrix(die, transform),
                      any_in_matrix(die, transform),
                      any_in_matrix(die, item->bones[1]),
                      &light->position[axis],
                      &light->direction[axis],
                      &light->size,
                      &light->range,
                      &light->cone,
                      &light->inner_cone,
                      &light->color[axis],
                      &light->intensity,
                      &light->strength,
                      &caster->alpha_cutoff,
                      &caster->opacity,
                      &caster->transmit[axis],
                      &next->frame.shadow_distance,
                      &next->screen.ambient[axis],
                      &next->screen.blur,
                      &next->screen.depth_scale};
    void *wholes[] = {&light->type,
                      &light->technique,
                      &light->id,
                      &caster->mesh,
                      &caster->id,
                      &caster->role,
                      &next->frame.camera,
                      &next->frame.clip,
                      &next->frame.viewport[random_below(die, 4)],
                      &next->screen.first_light,
                      &next->screen.light_count,
                      &next->screen.depth_format};
    int kind = random_below(die, 12), whole = odd_int(die);
    float real = odd_float(die);
    if (kind < 7)
        *reals[random_below(die, COUNT_OF(reals))] = real;
    else if (kind < 9)
        memcpy(wholes[random_below(die, COUNT_OF(wholes))], &whole, sizeof whole);
    else if (kind < 10)
        next->frame.origin[axis] = (double)real * odd_float(die);
    else if (kind < 11)
        transform[0].x = transform[1].y = transform[2].z = real;
    else
        next->frame.caster_count = random_below(die, 3);
}

static void note(tally *counts, int messages_before, bool accepted) {
    assert_int_equal(counts->messages > messages_before, !accepted);
    *(accepted ? &counts->accepted : &counts->refused) += 1;
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void make_calls(world *w, const calls *next, tally *counts) {
    gn_context *gn = w->s->gn;
    int before = counts->messages;
    note(counts, before, gn_render(gn, &next->frame) == GN_OK);
    if (one_in(&w->die, 10)) { // a mesh goes while the frame still refers to it
        gn_mesh_destroy(gn, w->meshes[0]);
        gn_mesh_desc desc = soup_desc(&w->shapes[0]);
        w->meshes[0] = gn_mesh_create(gn, &desc);
        for (thing *item = w->things; item < w->things + w->thing_count; item++)
            item->look.mesh = w->meshes[item->shape];
    }
    studio_paint(w->s);
    // These are rare, since each new kind of frame has shaders to compile.
    for (int count = one_in(&w->die, 8) ? 2 : 0; count > 0; count--) {
        int call = random_below(&w->die, 8);
        before = counts->messages;
        note(counts, before,
             call == 0   ? gn_inspect(gn, &next->screen, random_below(&w->die, 4)) == GN_OK
             : call == 1 ? gn_mask(gn, &next->screen) != 0
                         : gn_darken(gn, &next->screen) == GN_OK);
    }
}

static void play_hostile_frame(world *w, tally *counts) {
    world_change(w);
    world_stage(w);
    calls next = {.frame = studio_frame(w->s)};
    next.frame.view = memcpy(next.view, next.frame.view, sizeof next.view);
    next.frame.projection = memcpy(next.projection, next.frame.projection, sizeof next.projection);
    next.frame.lights = memcpy(next.lights, w->s->lights, sizeof next.lights);
    int count = random_below(&w->die, 4);
    for (int i = 0; i < count; i++) spoil(w, &next);
    make_calls(w, &next, counts);
}

static void play_hostile(void **state, int seed, int frames) {
    static world w;
    tally counts = {0};
    studio *s = studio_clear(state, BY_MASK);
    studio_empty(s);
    gn_mesh_destroy(s->gn, s->meshes[--s->mesh_count]);
    s->gn = gn_create(&(gn_desc){.memory_budget = seed % 2 ? 0 : 1 << 20,
                                 .load = headless_load,
                                 .alloc = count_blocks,
                                 .log = count_messages,
                                 .user = &counts});
    world_start(&w, s, seed);
    studio_resize(s, 45, 29);
    for (int frame = 0; frame < frames; frame++) {
        play_hostile_frame(&w, &counts);
    }
    print_message("  seed %d: %d calls accepted, %d refused\n", seed, counts.accepted,
                  counts.refused);
    assert_true(counts.accepted > frames / 2 && counts.refused > frames / 8);

    studio_resize(s, SIDE, SIDE);
    studio_empty(s);
    studio_look(s, (vec3){1, 7, 6}, grey(0), 100);
    studio_add(s, plate(-9, 9, -9, 9, 0), NULL, (gn_caster){0});
    studio_add(s, box(grey(0), grey(1.5)), NULL, (gn_caster){0});
    s->light_count = 0;
    studio_light(s, light_of_type(GN_SUN, GN_SOFT, 0));
    studio_shoot(s);
    assert_matches_rays(s, 3);
    gn_destroy(s->gn);
    s->mesh_count = 0;
    assert_int_equal(counts.blocks, 0);
}

static void hostile_calls_do_no_harm(void **state) {
    const studio *s = *state;
    play_hostile(state, 1 + (int)s->gl.api, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hostile_calls_do_no_harm)};
    return RUN_ON_BOTH_APIS(tests);
}
