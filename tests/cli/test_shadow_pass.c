// What --pass shadow shows, against geometry.
#include "quads.h"

#include <stb_image_write.h>

#define GLASS(color)                                                                               \
    "'doubleSided':true,'pbrMetallicRoughness':{'baseColorFactor':[" color "]},"                   \
    "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}"
#define LAMP(members) "{'type':'point','extras':{'radius':0}," members "}"

static const char *const ways[] = {"--api gl", "--api gles", "--path forward",
                                   "--path forward --api gles"};

// The shadow is the 2 x 2 square about (x, z), to within a pixel and a half.
static void assert_square(picture p, double x, double z) {
    for (int side = -1; side <= 1; side += 2) {
        assert_color(p, x + side * 0.8, z + side * 0.8, 0, 0, 0);
        assert_color(p, x + side * 1.2, z, 255, 255, 255);
        assert_color(p, x, z + side * 1.2, 255, 255, 255);
    }
}

static void a_card_shades_the_ground_under_it(void **state) {
    write_quads((quads){0});
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        assert_square(render("--pass shadow %s", ways[i]), 0, 0);
}

static void the_sun_can_be_turned(void **state) {
    write_quads((quads){0});
    assert_square(render("--pass shadow --sun 0,-1,1"), 0, 2);
    assert_square(render("--pass shadow --sun 90,45"), -2, 0);
}

static void the_clip_plays_to_the_time(void **state) {
    write_quads((quads){0});
    assert_square(render("--pass shadow --animation slide --time 0.5"), 1, 0);
    assert_square(render("--pass shadow --animation 0 --from 0 --time 0.75 --fps 5"), 1.5, 0);
    assert_square(render("--pass shadow --time 0 --time 1"), 2, 0);
}

static void skins_and_morphs_cast_where_they_are_drawn(void **state) {
    write_quads((quads){.card = SKINNED_TO_Z_2 MORPHED_TO_X_MINUS_2});
    assert_square(render("--pass shadow"), -2, 2);
    write_quads((quads){.card = SKINNED_TO_Z_2 MORPHED_TO_X_MINUS_2,
                        .material = "'doubleSided':true,"
                                    "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]}"});
    assert_square(render("--pass albedo"), -2, 2);
    assert_square(render("--pass albedo --api gles"), -2, 2);
}

static void the_camera_and_the_light_go_through_holes(void **state) {
    write_quads((quads){.material = "'doubleSided':true,'alphaMode':'MASK',"
                                    "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"});
    // Light from the left puts the solid half's shadow under the clear half.
    const picture p = render("--pass shadow --sun 1,-2,0");
    assert_color(p, -0.5, 0, 255, 255, 255);
    assert_color(p, 0.5, 0, 0, 0, 0);
    assert_color(p, 1.5, 0, 255, 255, 255);
}

static void glass_tints_and_is_looked_through(void **state) {
    write_quads((quads){.material = GLASS("1,0.5,0,1")});
    assert_color(render("--pass shadow"), 0, 0, 255, 128, 0);
    assert_color(render("--pass shadow --path forward"), 0, 0, 255, 128, 0);
    write_quads((quads){.material = "'alphaMode':'BLEND'," GLASS("0,1,0,0.25")});
    assert_color(render("--pass shadow"), 0, 0, 191, 255, 191);
}

static void a_transmission_texture_says_where_light_passes(void **state) {
    write_quads((quads){.material = "'doubleSided':true,'extensions':{'KHR_materials_transmission':"
                                    "{'transmissionFactor':1,'transmissionTexture':{'index':0}}}"});
    const uint8_t shares[] = {0, 255, 255, 255, 128, 0, 0, 255}; // only red counts, and is linear
    assert_true(stbi_write_png("half.png", 2, 1, 4, shares, sizeof shares));
    const picture p = render("--pass shadow");
    assert_color(p, -0.7, 0, 0, 0, 0);
    assert_color(p, 0.7, 0, 128, 128, 128);
}

static void lights_weigh_by_luminance(void **state) {
    // The origin is equally far from all. Only the green one, of 0.7152 in 1, is hidden from it.
    write_quads((quads){.lights = LAMP("'color':[1,0,0]") "," LAMP("'intensity':0") "," LAMP(
                            "'color':[0,0,1]") "," LAMP("'color':[0,1,0],'intensity':0.6"),
                        .light_nodes = LIGHT_AT(0, "4,3,0") "," LIGHT_AT(1, "0,3,4") "," LIGHT_AT(
                            2, "-4,3,0") "," LIGHT_AT(3, "0,5,0")});
    assert_color(render("--pass shadow"), 0, 0, 73, 73, 73);
    assert_color(render("--pass shadow --path forward"), 0, 0, 73, 73, 73);
    assert_color(render("--pass shadow --light 3"), 0, 0, 0, 0, 0);
    assert_color(render("--pass shadow --light 0"), 0, 0, 255, 255, 255);
    assert_color(render("--pass shadow --light 1"), 0, 0, 255, 255, 255);
}

static void strength_and_blur_soften_it(void **state) {
    write_quads((quads){0});
    assert_color(render("--pass shadow --strength 0.25"), 0, 0, 191, 191, 191);
    const picture blurred = render("--pass shadow --blur 5");
    assert_in_range(over(blurred, 0.8, 0)[0], 20, 128);
    assert_in_range(over(blurred, 1.2, 0)[0], 128, 235);
    assert_color(blurred, 3, 0, 255, 255, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_FOLDER(a_card_shades_the_ground_under_it),
                                       IN_FOLDER(the_sun_can_be_turned),
                                       IN_FOLDER(the_clip_plays_to_the_time),
                                       IN_FOLDER(skins_and_morphs_cast_where_they_are_drawn),
                                       IN_FOLDER(the_camera_and_the_light_go_through_holes),
                                       IN_FOLDER(glass_tints_and_is_looked_through),
                                       IN_FOLDER(a_transmission_texture_says_where_light_passes),
                                       IN_FOLDER(lights_weigh_by_luminance),
                                       IN_FOLDER(strength_and_blur_soften_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
