/* The chapel: two gables and a wall of windows stand; the roof and most of the arcade are gone. */
#include "masonry.h"
#include "paint.h"
#include "parts.h"

enum { BAYS = 4 };
#define BAY (2 * NAVE_HALF_LENGTH / BAYS)
#define WALL 0.44f /* thickness */
#define TRIM (WALL + 0.1f)
#define EAVES 5.0f
#define RIDGE 8.0f
#define GABLE_HALF_WIDTH (NAVE_HALF_WIDTH + 0.3f)
#define BELFRY_HALF_WIDTH 0.72f

static const arch belfry_arch = {0.42f, 7.75f, 8.35f};

/* Cuts an opening into the right half of a wall, whose outline is on its way down x = 0. */
static void notch(outline *half, arch opening) {
    arch_descend(half, opening);
    outline_add(half, 0, opening.sill);
}

static void window(pen p, arch opening, int design) {
    outline pane = arch_opening(opening);
    masonry_surround(p, opening, 0.2f, TRIM);
    shape_box(pen_move(p, 0, opening.sill - 0.12f, 0), 2 * opening.half_width + 0.7f, 0.14f, 0.66f);
    glass_pane(pen_move(p, 0, opening.sill, 0), &pane, design, opening.half_width / GLASS_RADIUS);
}

static void window_wall(pen p) {
    const arch lancet = {GLASS_RADIUS, 1.15f, 3.35f};
    outline half = {4, {{{0, 0}}, {{BAY / 2, 0}}, {{BAY / 2, EAVES}}, {{0, EAVES}}}};
    notch(&half, lancet);
    for (int i = 0; i < BAYS; i++) {
        pen bay = pen_move(p, BAY * ((float)i + 0.5f) - NAVE_HALF_LENGTH, 0, 0);
        masonry_wall(bay, &half, WALL);
        window(bay, lancet, i);
        if (i == 0) continue;
        pen pier = pen_move(bay, -BAY / 2, 0, 0);
        masonry_buttress(pen_turn(pier, TURN / 4), 4.4f);
        masonry_column(pen_scale(pen_move(pier, 0, FLOOR_HEIGHT, WALL / 2), 0.6f), 6.4f, false);
    }
    for (int i = 0; i < 4 * BAYS; i++) {
        pen cope = pen_move(p, BAY / 4 * ((float)i + 0.5f) - NAVE_HALF_LENGTH, EAVES, 0);
        shape_box(pen_weather(cope, 0.16f), BAY / 4, 0.16f, WALL + 0.2f);
    }
}

/* Stones along both slopes of a roof line, from the eaves up to x = ridge.x. */
static void coping(pen p, vec2s eaves, vec2s ridge, int stones) {
    float length = glms_vec2_distance(eaves, ridge) / (float)stones;
    for (int side = 0; side < 2; side++) {
        pen slope = pen_move(pen_turn(p, GLM_PIf * (float)side), eaves.x, eaves.y, 0);
        slope = pen_roll(slope, -atan2f(ridge.y - eaves.y, eaves.x - ridge.x));
        for (int i = 0; i < stones; i++)
            shape_box(pen_weather(pen_move(slope, -length * ((float)i + 0.5f), -0.02f, 0), 0.16f),
                      length, 0.16f, WALL + 0.2f + 0.01f * (float)side);
    }
}

static void cross(pen p) {
    shape_box(p, 0.3f, 0.3f, 0.4f);
    shape_box(p, 0.12f, 1.1f, 0.12f);
    shape_box(pen_move(p, 0, 0.7f, 0), 0.58f, 0.12f, 0.11f);
}

/* What both gables have: corner buttresses, and a coping that stops short of x = 0 by gap. */
static outline gable(pen p, float gap) {
    vec2s top = XY(gap, glm_lerp(RIDGE, EAVES, gap / GABLE_HALF_WIDTH));
    coping(p, XY(GABLE_HALF_WIDTH, EAVES), top, 7);
    for (int side = 0; side < 2; side++) {
        pen corner = pen_move(pen_turn(p, GLM_PIf * (float)side), GABLE_HALF_WIDTH, 0, 0);
        masonry_buttress(pen_move(corner, -0.1f, 0, 0), 4.2f);
        shape_box(pen_move(corner, -0.1f, EAVES - 0.14f, 0), 0.6f, 0.36f, WALL + 0.26f);
    }
    return (outline){3, {{{GABLE_HALF_WIDTH, 0}}, {{GABLE_HALF_WIDTH, EAVES}}, top}};
}

static void altar_gable(pen p) {
    const arch great_window = {1.1f, 2.0f, 4.9f};
    outline half = gable(p, 0);
    notch(&half, great_window);
    outline_add(&half, 0, 0);
    masonry_wall(p, &half, WALL);
    window(p, great_window, 0);
    cross(pen_move(p, 0, RIDGE, 0));
}

static void rose_window(pen p, outline *half, float height, float radius) {
    outline pane = {0};
    outline_arc(half, XY(0, height), radius, TURN / 4, -TURN / 4, 8);
    outline_arc(&pane, XY(0, 0), radius, 0, TURN * 15 / 16, 15);
    p = pen_move(p, 0, height, 0);
    masonry_arc(p, radius - 0.03f, XY(0, TURN), 16, 0.26f, TRIM + 0.06f);
    glass_pane(p, &pane, GLASS_ROSE, radius / GLASS_RADIUS);
}

static void door_gable(pen p) {
    const arch door = {0.95f, 0, 2.1f};
    const vec2s belfry_eaves = {{BELFRY_HALF_WIDTH, 8.9f}}, belfry_ridge = {{0, 9.5f}};
    outline half = gable(p, BELFRY_HALF_WIDTH);
    outline_add(&half, belfry_eaves.x, belfry_eaves.y);
    outline_add(&half, belfry_ridge.x, belfry_ridge.y);
    notch(&half, belfry_arch);
    rose_window(p, &half, 5.35f, 1.0f);
    arch_descend(&half, door);
    masonry_wall(p, &half, WALL);
    masonry_surround(p, door, 0.3f, TRIM + 0.1f);
    masonry_arch(p, (arch){1.24f, 0, door.spring}, 0.1f, TRIM + 0.3f);
    shape_box(pen_move(p, 0, 3.82f, 0), 2 * GABLE_HALF_WIDTH + 0.1f, 0.12f, TRIM + 0.08f);
    coping(p, XY(belfry_eaves.x + 0.18f, belfry_eaves.y - 0.16f), belfry_ridge, 2);
    cross(pen_scale(pen_move(p, 0, belfry_ridge.y, 0), 0.8f));
}

static void arcade(pen p) {
    const float columns[] = {2.7f, 2.7f, 1.25f, 0.75f};
    const arch span = {BAY / 2 - 0.16f, 0, columns[0]};
    p = pen_move(p, WALL - NAVE_HALF_LENGTH, FLOOR_HEIGHT, 0);
    for (int i = 0; i < COUNT(columns); i++)
        masonry_column(pen_move(p, BAY * (float)i, 0, 0), columns[i], columns[i] < span.spring);
    masonry_arch(pen_move(p, BAY / 2, 0, 0), span, 0.32f, WALL);
    for (int i = 0; i < 2; i++) {
        pen fallen = pen_turn(pen_move(p, 6.0f + 0.9f * (float)i, -0.07f, 1.3f), 0.5f + (float)i);
        shape_rod(fallen, XYZ(-0.3f, 0, 0), XYZ(0.3f, 0, 0), 0.2f, 0.2f, 14);
    }
}

static void floor_and_altar(pen p) {
    pen paving = pen_paint(p, PAVING, 0xf0dcc0);
    shape_box(paving, 2 * NAVE_HALF_LENGTH + 0.9f, FLOOR_HEIGHT, 2 * NAVE_HALF_WIDTH + 0.9f);
    shape_box(pen_paint(p, PAVING, WALL_COLOR), 2 * NAVE_HALF_LENGTH + 1.6f, FLOOR_HEIGHT / 2,
              2 * NAVE_HALF_WIDTH + 1.6f);
    shape_box(pen_move(paving, 0.8f - NAVE_HALF_LENGTH, FLOOR_HEIGHT, 0), 1.8f, 0.14f, 3.6f);
    pen altar = pen_move(p, 0.9f - NAVE_HALF_LENGTH, FLOOR_HEIGHT + 0.14f, 0);
    for (int side = -1; side <= 1; side += 2) {
        shape_box(pen_move(altar, 0, 0, 0.6f * (float)side), 0.55f, 0.8f, 0.3f);
        pen candle = pen_move(altar, 0, 0.94f, 0.65f * (float)side);
        shape_rod(pen_paint(candle, METAL, BRASS_COLOR), XYZ(0, 0, 0), XYZ(0, 0.2f, 0), 0.07f,
                  0.02f, 8);
        shape_rod(candle, XYZ(0, 0.2f, 0), XYZ(0, 0.5f, 0), 0.025f, 0.025f, 6);
    }
    shape_box(pen_move(altar, 0, 0.8f, 0), 0.8f, 0.14f, 1.9f);
    shape_box(pen_move(pen_paint(altar, PLAIN, 0x9c3a3a), 0, 0.76f, 0), 0.83f, 0.19f, 0.7f);
}

void build_chapel(pen p) {
    p = pen_paint(p, STONE, TRIM_COLOR);
    floor_and_altar(p);
    window_wall(pen_move(p, 0, 0, -NAVE_HALF_WIDTH));
    arcade(pen_move(p, 0, 0, NAVE_HALF_WIDTH));
    altar_gable(pen_turn(pen_move(p, -NAVE_HALF_LENGTH, 0, 0), TURN / 4));
    door_gable(pen_turn(pen_move(p, NAVE_HALF_LENGTH, 0, 0), TURN / 4));
    pen_finish(p, "chapel");
}

int build_bell(pen p) {
    const vec2s bell[] = {{{0, -0.45f}},    {{0.26f, -0.58f}}, {{0.19f, -0.45f}},
                          {{0.15f, -0.2f}}, {{0.1f, -0.12f}},  {{0, -0.09f}}};
    shape_lathe(pen_paint(p, METAL, BRASS_COLOR), bell, COUNT(bell), 12);
    shape_box(pen_move(pen_paint(p, PLAIN, 0x54402e), 0, -0.11f, 0), 0.12f, 0.14f, 0.9f);
    int node = pen_finish(p, "bell");
    double *pivot = p.shop->scene->nodes[node].translation;
    pivot[0] = NAVE_HALF_LENGTH;
    pivot[1] = belfry_arch.spring + 0.1f;
    return node;
}
