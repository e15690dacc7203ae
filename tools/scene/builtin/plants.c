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

/* Faces roughly outwards: the longer out is, the more exactly. */
static void leaf_card(pen p, vec3s at, vec3s out, foliage leaves) {
    const float half = leaves.card / 2;
    const outline card = {4, {{{-half, -half}}, {{half, -half}}, {{half, half}}, {{-half, half}}}};
    vec3s facing = glms_vec3_muladds(random_direction(p), 0.6f, out);
    p = pen_turn(pen_move(p, at.x, at.y, at.z), atan2f(facing.x, facing.z));
    p = pen_pitch(p, -atan2f(facing.y + 0.3f, hypotf(facing.x, facing.z)));
    p.finish = LEAVES;
    p.color = glms_vec3_lerp(paint_linear(leaves.shade), paint_linear(leaves.light),
                             0.35f + 0.35f * out.y + pen_random(p, 0, 0.3f));
    shape_sheet(pen_roll(p, pen_random(p, 0, TURN)), &card, XY(0.5f, 0.5f),
                XY(1 / leaves.card, 1 / leaves.card));
}

/* Cards over a ball, which is then lit as one mass. */
static void clump(pen p, vec3s centre, float radius, int cards, foliage leaves) {
    for (int i = 0; i < cards; i++) {
        vec3s out = random_direction(p);
        leaf_card(p, glms_vec3_muladds(out, radius * pen_random(p, 0.55f, 1), centre), out, leaves);
    }
}

static int tree(pen p, const char *name, int limbs, int cards, foliage leaves) {
    const vec2s trunk[] = {{{0.5f, -0.3f}}, {{0.32f, 0.2f}}, {{0.24f, 0.8f}},
                           {{0.2f, 2.6f}},  {{0.1f, 4.4f}},  {{0, 6.2f}}};
    p = pen_paint(p, STONE, 0x8a7258);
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
    shape_lathe(pen_paint(p, PLAIN, 0x3c5c40), core, COUNT(core), 7);
    for (int i = 0; i < tiers; i++) {
        float rank = (float)i / (float)tiers;
        float radius = 0.75f * sinf(GLM_PIf * powf(0.08f + 0.9f * rank, 0.6f));
        clump(p, XYZ(0, 1.1f + 6.3f * rank, 0), radius, 14,
              (foliage){0x567e58, 0x7ca462, 0.45f + 0.5f * radius});
    }
    return pen_finish(p, "cypress");
}

static int shrub(pen p, const char *name, uint32_t blossom) {
    shape_ball(pen_move(pen_paint(p, PLAIN, 0x466640), 0, 0.25f, 0), 0.4f);
    clump(p, XYZ(0, 0.3f, 0), 0.58f, 50, (foliage){0x689054, 0x9fbe68, 0.55f});
    clump(p, XYZ(0, 0.38f, 0), 0.66f, 56, (foliage){blossom, blossom, 0.25f});
    return pen_finish(p, name);
}

/* Climbs the pen's xy plane, on the side that faces +z, and narrows as it goes. */
static void ivy(pen p, float width, float height) {
    for (int i = 0; i < (int)(22 * width * height); i++) {
        float up = glm_pow2(pen_random(p, 0, 1));
        float across = width * (0.15f * sinf(7 * up) + (1.15f - up) * pen_random(p, -0.5f, 0.5f));
        leaf_card(p, XYZ(across, 0.2f + height * up, pen_random(p, 0.04f, 0.12f)), XYZ(0, 0, 2.5f),
                  (foliage){0x5c8848, 0xa4bc5c, 0.55f});
    }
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
    const vec3s limes[] = {{{14.2f, -21.5f, 1.4f}}, {{18.8f, -1.2f, 1.1f}}};
    const vec3s maples[] = {{{-10.3f, -0.5f, 1.15f}}};
    const vec3s woods[] = {{{-25, -6, 1.1f}},  {{-30, -2, 1}},     {{6, -58, 1.1f}},
                           {{-33, -62, 1.0f}}, {{-28, -66, 0.8f}}, {{1, -62, 0.9f}},
                           {{-46, -24, 1.3f}}};
    const vec3s cypresses[] = {{{-13.4f, -5.2f, 1}},
                               {{3.6f, -19, 1.1f}},
                               {{4.6f, -23, 0.95f}},
                               {{-17.5f, -26, 1.05f}},
                               {{-20, -27, 1.2f}}};
    const vec3s roses[] = {{{6.4f, 4.4f, 0.9f}},  {{6.5f, -2.2f, 1.1f}}, {{-0.9f, 6.9f, 0.8f}},
                           {{-6.6f, 4.6f, 1.2f}}, {{7.2f, -4.6f, 1}},    {{12.5f, 5.8f, 1}}};
    const vec3s lavender[] = {{{7.2f, 5.1f, 0.65f}},
                              {{-5.3f, 4.9f, 0.8f}},
                              {{11.8f, -4.6f, 1}},
                              {{12.6f, -3.8f, 1.2f}},
                              {{11.6f, 6.8f, 0.7f}}};
    ivy(pen_turn(pen_move(p, NAVE_HALF_LENGTH + 0.22f, 0, 2.7f), TURN / 4), 1.7f, 4.6f);
    ivy(pen_turn(pen_move(p, 0.22f - NAVE_HALF_LENGTH, 0, 2.4f), TURN / 4), 1.6f, 5.2f);
    ivy(pen_move(p, DIAL_X - 1.25f, 0, GATE_Z + 0.28f), 0.6f, 2.8f);
    pen_finish(p, "ivy");
    plant(p, tree(p, "lime", 15, 44, (foliage){0x6e9c4a, 0xbcd46a, 1}), limes, COUNT(limes));
    plant(p, tree(p, "maple", 15, 44, (foliage){0xe08c3c, 0xffd462, 1}), maples, COUNT(maples));
    plant(p, tree(p, "wood", 11, 20, (foliage){0x86a880, 0xb4c888, 1.7f}), woods, COUNT(woods));
    plant(p, cypress(p), cypresses, COUNT(cypresses));
    plant(p, shrub(p, "rose", 0xff9aa8), roses, COUNT(roses));
    plant(p, shrub(p, "lavender", 0xc8b0ff), lavender, COUNT(lavender));
}
