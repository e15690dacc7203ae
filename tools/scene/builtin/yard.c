/* The yard: its paths, sundial, railings, gate, graves and lantern. */
#include "masonry.h"
#include "paint.h"
#include "parts.h"

#define FRONT 7.8f /* the railings' sides */
#define BACK GATE_Z
#define LEFT (-9.0f)
#define RIGHT 13.4f
#define GATE_HALF_WIDTH 1.25f

static void paths(pen p) {
    const float radius = WALK_RADIUS + 0.65f;
    p = pen_paint(p, PAVING, 0xd2bf9f);
    pen round = pen_move(p, DIAL_X, 0, DIAL_Z);
    shape_rod(round, XYZ(0, -0.1f, 0), XYZ(0, PATH_HEIGHT, 0), radius, radius, 40);
    shape_box(pen_move(p, DIAL_X, -0.1f, -2), 1.7f, 0.11f, 8);
    for (int i = 0; i < 15; i++) { /* stepping stones, beyond the gate */
        float out = 0.85f * (float)i;
        pen step = pen_move(p, DIAL_X - 0.03f * out * out + 0.15f * out, -0.1f, BACK - 1 - out);
        shape_box(pen_turn(step, 0.05f * out + pen_random(p, -0.15f, 0.1f)), pen_random(p, 1, 1.4f),
                  0.13f, 0.62f);
    }
    shape_box(pen_move(p, (NAVE_HALF_LENGTH + DIAL_X) / 2, -0.1f, 0), DIAL_X - NAVE_HALF_LENGTH,
              0.12f, 1.9f);
    masonry_arc(pen_pitch(pen_paint(round, STONE, TRIM_COLOR), TURN / 4), radius - 0.02f,
                XY(0, TURN), 40, 0.2f, 0.1f);
}

static void sundial(pen p) {
    const vec2s pedestal[] = {
        {{0, 0}},         {{0.62f, 0}},     {{0.62f, 0.14f}}, {{0.3f, 0.14f}},  {{0.3f, 0.24f}},
        {{0.15f, 0.3f}},  {{0.21f, 0.42f}}, {{0.2f, 0.54f}},  {{0.12f, 0.76f}}, {{0.15f, 0.86f}},
        {{0.55f, 0.95f}}, {{0.55f, 1.02f}}, {{0, 1.02f}}};
    shape_lathe(pen_paint(p, STONE, TRIM_COLOR), pedestal, COUNT(pedestal), 20);
    p = pen_turn(pen_move(pen_paint(p, METAL, BRASS_COLOR), 0, 1.02f, 0), 0.9f);
    shape_prism(p, &(outline){4, {{{-0.3f, 0}}, {{0.25f, 0}}, {{0.17f, 0.2f}}, {{0.3f, 0.48f}}}},
                0.025f);
    for (int hour = 0; hour < 12; hour++)
        shape_box(pen_move(pen_turn(p, TURN * (float)hour / 12), 0.44f, 0, 0), 0.13f, 0.006f,
                  0.03f);
}

static void pier(pen p, float height) {
    shape_box(pen_paint(p, MASONRY, WALL_COLOR), 0.4f, height, 0.4f);
    p = pen_move(pen_paint(p, STONE, TRIM_COLOR), 0, height, 0);
    shape_box(p, 0.52f, 0.09f, 0.52f);
    shape_ball(pen_move(p, 0, 0.22f, 0), 0.15f);
}

/* Iron bars along x, from the pen on. */
static void bars(pen p, float length) {
    const vec2s spear[] = {{{0.013f, 0}}, {{0.013f, 1.15f}}, {{0.03f, 1.2f}}, {{0, 1.33f}}};
    int count = (int)(length / 0.19f);
    p = pen_paint(p, METAL, IRON_COLOR);
    for (int i = 0; i < count; i++)
        shape_lathe(pen_move(p, length * ((float)i + 0.5f) / (float)count, 0, 0), spear,
                    COUNT(spear), 4);
    shape_box(pen_move(p, length / 2, 0.32f, 0), length, 0.03f, 0.03f);
    shape_box(pen_move(p, length / 2, 1.02f, 0), length, 0.03f, 0.03f);
}

/* Has a pier at its start, but none at its end. */
static void railings(pen p, vec2s from, vec2s to) {
    float length = glms_vec2_distance(from, to);
    int panels = (int)(length / 3.6f + 0.5f);
    float panel = length / (float)panels;
    p = pen_turn(pen_move(p, from.x, 0, from.y), atan2f(from.y - to.y, to.x - from.x));
    shape_box(pen_move(pen_paint(p, STONE, WALL_COLOR), length / 2, 0, 0), length, 0.16f, 0.24f);
    for (int i = 0; i < panels; i++, p = pen_move(p, panel, 0, 0)) {
        pier(p, 1.3f);
        bars(p, panel);
    }
}

static void gate(pen p) {
    const arch opening = {GATE_HALF_WIDTH - 0.22f, 0, 2.1f};
    p = pen_paint(p, STONE, TRIM_COLOR);
    masonry_surround(p, opening, 0.36f, 0.56f);
    for (int side = -1; side <= 1; side += 2) {
        pen hinge = pen_move(p, opening.half_width * (float)side, 0.08f, 0.2f);
        bars(pen_turn(hinge, -TURN / 4 - 0.5f * (float)side), 0.95f);
    }
}

static void graves(pen p) {
    const vec2s places[] = {{{-7.4f, 6.0f}}, {{-5.6f, 6.2f}}, {{-3.9f, 5.9f}}, {{12.0f, -2.2f}}};
    for (int i = 0; i < COUNT(places); i++) {
        outline slab = {2, {{{-0.3f, -0.1f}}, {{0.3f, -0.1f}}}};
        outline_arc(&slab, XY(0, pen_random(p, 0.5f, 0.8f)), 0.3f, 0, GLM_PIf, 8);
        pen stone = pen_move(pen_paint(p, STONE, 0xbdb9ac), places[i].x, 0, places[i].y);
        stone = pen_turn(stone, pen_random(p, 1.1f, 1.5f));
        shape_prism(pen_roll(stone, pen_random(p, -0.1f, 0.1f)), &slab, 0.12f);
    }
}

void build_yard(pen p) {
    const vec2s corners[] = {{{DIAL_X + GATE_HALF_WIDTH + 0.3f, BACK}},
                             {{RIGHT, BACK}},
                             {{RIGHT, FRONT}},
                             {{LEFT, FRONT}},
                             {{LEFT, BACK}},
                             {{DIAL_X - GATE_HALF_WIDTH, BACK}}};
    paths(p);
    sundial(pen_move(p, DIAL_X, 0, DIAL_Z));
    gate(pen_move(p, DIAL_X, 0, BACK));
    graves(p);
    pen_finish(p, "yard");
    for (int i = 1; i < COUNT(corners); i++) railings(p, corners[i - 1], corners[i]);
    pen_finish(p, "railings");
}

/* Round the light, which is at the pen. The flame is just below it, so as not to hide it. */
static void lantern_cage(pen p) {
    const vec2s hood[] = {{{0, 0.22f}}, {{0.22f, 0.22f}}, {{0.06f, 0.36f}}, {{0, 0.46f}}};
    const vec2s flame[] = {{{0, -0.2f}}, {{0.04f, -0.16f}}, {{0.035f, -0.12f}}, {{0, -0.05f}}};
    shape_lathe(pen_paint(p, FLAME, 0xffd080), flame, COUNT(flame), 8);
    shape_lathe(p, hood, COUNT(hood), 6);
    for (int i = 0; i < 6; i++) {
        pen rib = pen_turn(p, TURN * (float)i / 6);
        shape_rod(rib, XYZ(0.13f, -0.15f, 0), XYZ(0.18f, 0.23f, 0), 0.009f, 0.009f, 4);
        shape_rod(rib, XYZ(0.02f, -0.3f, 0), XYZ(0.13f, -0.15f, 0), 0.009f, 0.009f, 4);
    }
}

int build_lantern(pen p) {
    const vec3s light = {{3.9f, 2.05f, 3.3f}};
    const vec2s post[] = {
        {{0.14f, FLOOR_HEIGHT}}, {{0.12f, 0.32f}},  {{0.06f, 0.4f}}, {{0.055f, 0.6f}},
        {{0.03f, 0.66f}},        {{0.025f, 1.85f}}, {{0, 1.85f}}};
    p = pen_move(pen_paint(p, METAL, IRON_COLOR), light.x, 0, light.z);
    shape_lathe(p, post, COUNT(post), 8);
    lantern_cage(pen_move(p, 0, light.y, 0));
    int housing = pen_finish(p, "lantern");

    scene_node node = scene_default_node();
    node.name = "flame";
    node.parent = housing;
    for (int i = 0; i < 3; i++) node.translation[i] = light.raw[i];
    node.light = scene_add_light(p.shop->scene, &(scene_light){.name = "lantern",
                                                               .type = SCENE_POINT,
                                                               .color = {1, 0.56f, 0.2f},
                                                               .intensity = 8,
                                                               .range = 4,
                                                               .size = 0.02f});
    return scene_add_node(p.shop->scene, &node);
}
