/* Trees, cypresses and shrubs. Their foliage is cards with cut-out leaves. */
#include "paint.h"
#include "parts.h"

typedef struct foliage {
    uint32_t shade, light; /* the colours of a clump's underside and top */
    float card;            /* width */
} foliage;

static vec3s random_direction(pen p) {
    float y = pen_random(p, -1, 1), angle = pen_random(p, 0, TURN), across = sqrtf(1 - y * y);
    return XYZ(across * sinf(angle), y, across * cosf(angle));
}

/* Cards over a ball. They face roughly outwards, so that it is lit as one mass. */
static void clump(pen p, vec3s centre, float radius, int cards, foliage leaves) {
    const float half = leaves.card / 2;
    const outline card = {4, {{{-half, -half}}, {{half, -half}}, {{half, half}}, {{-half, half}}}};
    p.finish = LEAVES;
    for (int i = 0; i < cards; i++) {
        vec3s out = random_direction(p);
        vec3s at = glms_vec3_muladds(out, radius * pen_random(p, 0.55f, 1), centre);
        vec3s facing = glms_vec3_muladds(random_direction(p), 0.6f, out);
        pen leaf = pen_turn(pen_move(p, at.x, at.y, at.z), atan2f(facing.x, facing.z));
        leaf = pen_pitch(leaf, -atan2f(facing.y + 0.3f, hypotf(facing.x, facing.z)));
        leaf.color = glms_vec3_lerp(paint_linear(leaves.shade), paint_linear(leaves.light),
                                    0.4f + 0.4f * out.y + pen_random(p, 0, 0.2f));
        shape_sheet(pen_roll(leaf, pen_random(p, 0, TURN)), &card, XY(0.5f, 0.5f),
                    XY(1 / leaves.card, 1 / leaves.card));
    }
}

static int tree(pen p, const char *name, int limbs, int cards, foliage leaves) {
    const vec2s trunk[] = {{{0.5f, -0.3f}}, {{0.32f, 0.2f}}, {{0.24f, 0.8f}},
                           {{0.2f, 2.6f}},  {{0.1f, 4.4f}},  {{0, 6.2f}}};
    p = pen_paint(p, STONE, 0x6e5843);
    shape_lathe(p, trunk, COUNT(trunk), 9);
    for (int i = 0; i < limbs; i++) {
        float rank = (float)i / (float)(limbs - 1); /* 0: the lowest */
        float reach = sqrtf(1 - rank * rank) * pen_random(p, 1.9f, 2.7f);
        vec3s fork = XYZ(0, 1.9f + 2.4f * rank, 0), tip = XYZ(reach, 3.7f + 3.1f * rank, 0);
        vec3s elbow = XYZ(0.55f * reach, glm_lerp(fork.y, tip.y, 0.4f), pen_random(p, -0.2f, 0.2f));
        pen limb = pen_turn(p, 2.4f * (float)i);
        shape_rod(limb, fork, elbow, 0.11f - 0.04f * rank, 0.06f, 5);
        shape_rod(limb, elbow, tip, 0.06f, 0, 5);
        clump(limb, tip, pen_random(p, 0.9f, 1.25f), cards, leaves);
    }
    return pen_finish(p, name);
}

static int cypress(pen p) {
    const vec2s core[] = {{{0.12f, -0.3f}}, {{0.12f, 0.5f}}, {{0.5f, 1.1f}},
                          {{0.6f, 2.4f}},   {{0.42f, 4.6f}}, {{0, 7.2f}}};
    const int tiers = 16;
    shape_lathe(pen_paint(p, PLAIN, 0x2c4a2c), core, COUNT(core), 7);
    for (int i = 0; i < tiers; i++) {
        float rank = (float)i / (float)tiers;
        float radius = 0.75f * sinf(GLM_PIf * powf(0.08f + 0.9f * rank, 0.6f));
        clump(p, XYZ(0, 1.1f + 6.3f * rank, 0), radius, 14,
              (foliage){0x2f5434, 0x55803f, 0.45f + 0.5f * radius});
    }
    return pen_finish(p, "cypress");
}

static int shrub(pen p, const char *name, uint32_t blossom) {
    shape_ball(pen_move(pen_paint(p, PLAIN, 0x35552c), 0, 0.25f, 0), 0.4f);
    clump(p, XYZ(0, 0.3f, 0), 0.58f, 50, (foliage){0x426a34, 0x86a848, 0.55f});
    clump(p, XYZ(0, 0.38f, 0), 0.66f, 44, (foliage){blossom, blossom, 0.22f});
    return pen_finish(p, name);
}

/* Stands a kind of plant at each (x, z, scale): the given node first, then copies of it. */
static void plant(pen p, int kind, const vec3s *places, int count) {
    scene_model *scene = p.shop->scene;
    for (int i = 0; i < count; i++) {
        int index = i ? scene_add_node(scene, &scene->nodes[kind]) : kind;
        scene_node *node = &scene->nodes[index];
        node->translation[0] = places[i].x;
        node->translation[1] = land_height(places[i].x, places[i].y);
        node->translation[2] = places[i].y;
        glm_vec3_fill(node->scale, places[i].z);
        glm_quat(node->rotation, pen_random(p, 0, TURN), 0, 1, 0);
    }
}

void build_plants(pen p) {
    const vec3s limes[] = {{{14.0f, -8.2f, 1.15f}}};
    const vec3s maples[] = {{{-10.5f, 3.0f, 1.1f}}};
    const vec3s woods[] = {{{-22, -6, 1.2f}},  {{-30, -2, 1}},    {{2, -27, 1.2f}},
                           {{-27, -33, 1.3f}}, {{-6, -40, 1.1f}}, {{-44, -18, 1.3f}}};
    const vec3s cypresses[] = {{{-10.5f, -7.5f, 1.25f}}, {{-12.8f, -6.2f, 1}}, {{5.2f, -15, 1.1f}},
                               {{7.4f, -17, 0.9f}},      {{-14, -26, 1.1f}},   {{-17, -27, 1.2f}}};
    const vec3s roses[] = {{{6.5f, 2.4f, 1}},     {{6.5f, -2.2f, 1.1f}}, {{4.9f, 5.2f, 0.8f}},
                           {{-6.6f, 5.0f, 1.2f}}, {{7.2f, -4.6f, 1}},    {{13.2f, 7.4f, 1}}};
    const vec3s lavender[] = {{{6.7f, 3.5f, 0.7f}},
                              {{-5.3f, 4.9f, 0.8f}},
                              {{11.8f, -4.6f, 1}},
                              {{13.2f, -4.4f, 1.3f}},
                              {{12.1f, 7.7f, 0.7f}}};
    plant(p, tree(p, "lime", 15, 44, (foliage){0x4c7a34, 0xa6c050, 1}), limes, COUNT(limes));
    plant(p, tree(p, "maple", 15, 44, (foliage){0xc2662a, 0xf5be48, 1}), maples, COUNT(maples));
    plant(p, tree(p, "wood", 11, 20, (foliage){0x5b8552, 0x9db868, 1.7f}), woods, COUNT(woods));
    plant(p, cypress(p), cypresses, COUNT(cypresses));
    plant(p, shrub(p, "rose", 0xf07a8c), roses, COUNT(roses));
    plant(p, shrub(p, "lavender", 0xb79cf0), lavender, COUNT(lavender));
}
