// Casters that the host draws itself.
#include "picture.h"

enum { PLATE = 2 }; // the box that floats

typedef struct swaying {
    host *h;
    GLuint program;
    float sway;
    int calls, tint_calls;
    gn_custom custom;
} swaying;

static void draw_swaying(void *user, const gn_pass *pass) {
    swaying *plate = user;
    plate->calls++;
    plate->tint_calls += pass->tint;
    use_program(plate->program, pass->view_projection, (vec3){0.8f, 0.4f, 0});
    glUniform3f(glGetUniformLocation(plate->program, "sway"), plate->sway, 0, 0);
    draw_box_range(plate->h, PLATE, 1);
}

static gn_caster *hand_over_plate(host *h, swaying *plate, const char *colour) {
    *plate = (swaying){.h = h,
                       .program = colour_program(h, colour),
                       .custom = {draw_swaying, plate, {0.7f, 1.3f, -1.8f}, {3.3f, 1.7f, -0.2f}}};
    h->casters[PLATE] = (gn_caster){.custom = &plate->custom, .role = GN_CAST_ONLY};
    return &h->casters[PLATE];
}

static void expect_swayed_shadow(swaying *plate, const picture *shown) {
    plate->h->boxes[PLATE][3][0] += plate->sway;
    expect_true_shadows(plate->h, shown);
    plate->h->boxes[PLATE][3][0] -= plate->sway;
}

HOST_TEST(a_vertex_shaders_sway_shows_on_both_paths) {
    swaying plate;
    hand_over_plate(h, &plate, "vec4(0.0)");
    GLuint forward = colour_program(h, SHADOW_COLOUR);
    for (int frame = 0; frame < 6; frame++) {
        h->lights[0] = usual_light((gn_light_type)(frame / 2));
        plate.sway = (float)(frame % 2);
        picture shown = darkened_picture(h, NULL);
        expect_swayed_shadow(&plate, &shown);
        draw_scene(h, forward);
        shown = read_picture();
        expect_swayed_shadow(&plate, &shown);
    }
    assert_int_equal(plate.tint_calls, 0);
}

HOST_TEST(a_version_spares_the_redraw) {
    swaying plate;
    gn_caster *caster = hand_over_plate(h, &plate, "vec4(0.0)");
    caster->version = 1;
    for (int frame = 0; frame < 12; frame++) draw_darkened(h, NULL);
    plate.calls = 0;
    draw_darkened(h, NULL);
    assert_int_equal(plate.calls, 0);
    plate.sway = 1;
    caster->version++;
    picture shown = darkened_picture(h, NULL);
    expect_swayed_shadow(&plate, &shown);
}

static void expect_colour(const uint8_t *found, double red, double green) {
    assert_float_equal(found[0] / 255.0, red, 0.03);
    assert_float_equal(found[1] / 255.0, green, 0.03);
    assert_true(found[2] < 8);
}

// The light crosses two faces of the plate, and each tints it.
HOST_TEST(gn_tint_colours_the_shadow) {
    swaying plate;
    hand_over_plate(h, &plate, "gn_tint(paint, 1.0)")->transmit[0] = 1;
    vec3 under_plate = {2.1f, 0, -0.1f};
    picture shown = darkened_picture(h, NULL);
    assert_true(plate.tint_calls > 0);
    expect_colour(colour_at(h, &shown, under_plate), 0.8 * 0.8, 0.4 * 0.4);
    draw_forward(h, colour_program(h, SHADOW_COLOUR));
    shown = read_picture();
    expect_colour(colour_at(h, &shown, under_plate), 0.8 * 0.8, 0.4 * 0.4);
    expect_colour(colour_at(h, &shown, (vec3){-0.7f, 0, 0.8f}), 0, 0);
}

HOST_TEST(a_discard_makes_a_hole) {
    swaying plate;
    hand_over_plate(h, &plate, "vec4(0.0); if (position.x > 1.5) discard");
    picture shown = darkened_picture(h, NULL);
    assert_true(colour_at(h, &shown, (vec3){1.7f, 0, -0.1f})[0] < 25);
    assert_true(colour_at(h, &shown, (vec3){2.5f, 0, -0.1f})[0] > 230);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH_APIS(a_vertex_shaders_sway_shows_on_both_paths),
                                       ON_BOTH_APIS(a_version_spares_the_redraw),
                                       ON_BOTH_APIS(gn_tint_colours_the_shadow),
                                       ON_BOTH_APIS(a_discard_makes_a_hole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
