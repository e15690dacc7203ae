// One mover among thousands of still casters must not redraw them.
#include "studio.h"

#include <string.h>

enum { COLUMNS = 100, BOXES = 5000, LAMPS = 8, FRAMES = 30, DOOMED = 2550 };
#define RANGE 12.0
#define BOX_RADIUS 0.26 // of the ball round one

static vec3 box_place(int index) {
    int row = index / COLUMNS;
    return (vec3){0.6 * (index % COLUMNS) - 30, 0.15, 0.6 * row - 15};
}

// The casters that a lamp sees in line with a place, each taken as the ball round it.
static int casters_in_line(const studio *s, vec3 place) {
    int count = 0;
    for (int i = 0; i < LAMPS; i++) {
        vec3 lamp = v3_from(s->lights[i].position), way = v3_sub(place, lamp);
        if (v3_length(way) > RANGE + BOX_RADIUS) continue;
        count += 2; // the floor and the mover
        for (int k = 0; k < BOXES; k++) {
            vec3 other = v3_sub(box_place(k), lamp);
            double apart = acos(lesser(v3_dot(v3_unit(way), v3_unit(other)), 1));
            count +=
                v3_length(other) < RANGE + BOX_RADIUS &&
                apart < asin(BOX_RADIUS / v3_length(way)) + asin(BOX_RADIUS / v3_length(other));
        }
    }
    return count;
}

static gn_caster *add_cube(studio *s, gn_mesh mesh, vec3 place, int id) {
    mat4 to_world = m4_translation(place);
    return studio_add_caster(s, (gn_mesh_desc){0}, &to_world,
                             (gn_caster){.mesh = mesh, .id = id, .role = GN_CAST_ONLY});
}

static void assert_redraw_changes_nothing(studio *s, int *full_count) {
    static uint8_t patched[SIDE][MOST_WIDTH][4];
    memcpy(patched, s->pixels, sizeof patched);
    for (int i = 0; i < s->caster_count; i++) s->casters[i].version++;
    studio_shoot(s);
    assert_int_equal(gn_query(s->gn).refits, 0);
    assert_true(memcmp(patched, s->pixels, sizeof patched) == 0);
    *full_count = gn_query(s->gn).casters_drawn;
}

static void case_22_one_mover_redraws_everything(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_empty(s);
    studio_add(s, plate(-32, 32, -17, 17, 0), NULL, (gn_caster){0});
    studio_look(s, (vec3){0, 22, 16}, grey(0), 500);
    for (int i = 0; i < LAMPS; i++)
        studio_light(s, (gn_light){.type = GN_POINT,
                                   .position = {(float)(i % 4 * 8 - 12), 4, i < 4 ? -5 : 5},
                                   .size = 0.05f,
                                   .range = RANGE});
    soup cube = box(grey(-0.15), grey(0.15));
    gn_mesh mesh = studio_mesh(s, soup_desc(&cube));
    vec3 place = {-3, 0.5, 0.3};
    add_cube(s, mesh, place, BOXES + 1);
    for (int i = 0; i < BOXES; i++) add_cube(s, mesh, box_place(i), i + 1);
    studio_shoot(s);
    int most = 0, full = 0;
    double worst = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        int needed = casters_in_line(s, place);
        place.x += 0.2;
        s->transforms[1][3].x = (float)place.x;
        needed += casters_in_line(s, place);
        if (frame == FRAMES / 2) {
            s->casters[2 + DOOMED] = s->casters[--s->caster_count];
            needed += casters_in_line(s, box_place(DOOMED));
        }
        studio_shoot(s);
        int drawn = gn_query(s->gn).casters_drawn;
        assert_true(drawn > 0);
        most = int_max(most, drawn);
        worst = greater(worst, (double)drawn / needed);
        if (frame % (FRAMES / 2) == 0) assert_redraw_changes_nothing(s, &full);
    }
    print_message("  at most %d casters drawn, of %d; %.2f times those in line with a change\n",
                  most, full, worst);
    assert_true(worst <= 1.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(case_22_one_mover_redraws_everything)};
    return RUN_ON_BOTH_APIS(tests);
}
