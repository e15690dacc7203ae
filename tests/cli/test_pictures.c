// The lit pass, and those that show what happens.
#include "quads.h"

#define SPOT(range)                                                                                \
    "{'type':'spot','range':" range ",'spot':{'innerConeAngle':0.4,'outerConeAngle':0.7}}"
#define RED_CARD(members)                                                                          \
    "'doubleSided':true,'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1],'metallicFactor':"     \
    "0}" members

static void shadows_take_only_direct_light(void **state) {
    write_quads((quads){0});
    const picture full = render("--api gl"), half = render("--strength 0.5");
    assert_in_range(over(full, 3, 3)[1], 200, 250);
    assert_in_range(over(full, 0, 0)[1], 60, 160); // the sky's light is left, and is blue
    assert_true(over(full, 0, 0)[2] > over(full, 0, 0)[0]);
    assert_true(over(half, 0, 0)[1] > over(full, 0, 0)[1] + 30);
    assert_true(difference(full, render("--api gles")) < 0.1);
    assert_true(difference(full, render("--path forward")) < 1);
}

static void any_intensity_is_exposed_alike(void **state) {
    const char *place = LIGHT_AT(0, "0,5,0");
    write_quads((quads){.lights = "{'type':'point','intensity':0.01}", .light_nodes = place});
    const picture dim = render("--api gl");
    write_quads((quads){.lights = "{'type':'point','intensity':3e6}", .light_nodes = place});
    assert_in_range(over(dim, 2, 0)[1], 190, 250);
    assert_true(difference(dim, render("--api gl")) < 0.5);
}

static void many_lamps_light_as_few_do(void **state) {
    // The third lights nothing in view, but sends all three through the grid.
#define TWO_SPOTS LIGHT_AT(0, "-2,3,1") "," LIGHT_AT(0, "2.5,2,-2")
    write_quads((quads){.lights = SPOT("3.6"), .light_nodes = TWO_SPOTS});
    const picture few = render("--strength 0.001");
    write_quads((quads){.lights = SPOT("3.6"), .light_nodes = TWO_SPOTS "," LIGHT_AT(0, "9,2,0")});
    assert_true(over(few, 2.5, -2)[1] > over(few, 2.5, 2)[1] + 100);
    assert_true(difference(few, render("--strength 0.001")) < 0.02);
    assert_true(difference(few, render("--strength 0.001 --api gles")) < 0.02);
}

static void glass_filters_what_is_behind_it(void **state) {
    write_quads((quads){
        .material =
            RED_CARD(",'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}")});
    const picture p = render("--sun 1,-1,0");
    assert_true(over(p, 0, 0)[0] > 200 && over(p, 0, 0)[1] < 60); // the pane
    assert_true(over(p, 2, 0)[0] > over(p, 2, 0)[1] + 60);        // its light on the ground
}

static void emission_needs_no_light(void **state) {
    write_quads((quads){.material = RED_CARD(",'emissiveFactor':[0,1,0]")});
    assert_true(over(render("--sun 0,1,0"), 0, 0)[1] > 220);
}

static void edges_are_anti_aliased(void **state) {
    // The card's left edge runs down the middle of a column of pixels.
    write_quads((quads){.material = RED_CARD("")});
    const picture p = render("--time 0.03125 --strength 0.001");
    assert_in_range(over(p, -0.95, 0)[1], over(p, 0, 0)[1] + 30, over(p, -2, 0)[1] - 30);
}

static void surfaces_show_their_depth_normal_and_albedo(void **state) {
    write_quads((quads){.material = RED_CARD(""), .card = ",'scale':[-1,1,1]"});
    const picture depth = render("--pass depth");
    assert_color(depth, 0, 0, 255, 255, 255);
    assert_color(depth, 3, 3, 26, 26, 26);
    assert_color(render("--pass normal"), 0, 0, 128, 255, 128);
    assert_color(render("--pass albedo"), 0, 0, 255, 0, 0);
}

static void a_mirror_keeps_which_side_is_the_front(void **state) {
    const char *black = "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]}";
    write_quads((quads){.material = black, .card = ",'scale':[-1,1,1]"});
    assert_color(render("--pass albedo"), 0, 0, 255, 255, 255);
    write_quads((quads){.material = black, .card = ",'scale':[1,-1,1]"});
    assert_color(render("--pass albedo"), 0, 0, 0, 0, 0);
}

static void the_camera_can_be_placed(void **state) {
    write_quads((quads){.material = RED_CARD("")});
    assert_color(render("--pass albedo --camera 9,5,0:0,2,0"), 0, 0, 255, 0, 0);
    assert_color(render("--pass albedo --camera 3,5,3:3,0,2.5"), 0, 0, 255, 255, 255);
}

static void each_inspection_draws_something_of_its_own(void **state) {
    static const char *const passes[] = {"shadow", "maps", "cascades",
                                         "volumes --technique volume"};
    picture pictures[G_N_ELEMENTS(passes)];
    write_quads((quads){0});
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) {
        pictures[i] = render("--sun 1,-1,0 --pass %s", passes[i]);
        for (size_t j = 0; j < i; j++) assert_true(difference(pictures[i], pictures[j]) > 1);
    }
}

static void the_built_in_scene_needs_no_options(void **state) {
    const outcome result = shell("\"$GNOMON\" render -o chapel.png --size 160x90");
    assert_success(&result);
    assert_string_equal(result.err, "");
    const picture p = read_picture("chapel.png");
    int dark = 0, bright = 0;
    for (int i = 0; i < p.width * p.height; i++) {
        dark += p.rgb[i * 3 + 1] < 90;
        bright += p.rgb[i * 3 + 1] > 150;
    }
    assert_true(dark > p.width * p.height / 20 && bright > p.width * p.height / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_FOLDER(shadows_take_only_direct_light),
                                       IN_FOLDER(any_intensity_is_exposed_alike),
                                       IN_FOLDER(many_lamps_light_as_few_do),
                                       IN_FOLDER(glass_filters_what_is_behind_it),
                                       IN_FOLDER(emission_needs_no_light),
                                       IN_FOLDER(edges_are_anti_aliased),
                                       IN_FOLDER(surfaces_show_their_depth_normal_and_albedo),
                                       IN_FOLDER(a_mirror_keeps_which_side_is_the_front),
                                       IN_FOLDER(the_camera_can_be_placed),
                                       IN_FOLDER(each_inspection_draws_something_of_its_own),
                                       IN_FOLDER(the_built_in_scene_needs_no_options)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
