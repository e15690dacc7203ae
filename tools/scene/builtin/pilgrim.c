/* A skinned figure who walks round the sundial. At rest it faces +z, with its left at +x. */
#include "parts.h"

enum { COAT = 0xb84a3c, CAPE = 0x8f3630, HOSE = 0x5a5868, LEATHER = 0x66482f, SKIN = 0xdca57f };
enum { STRAW = 0xd9b468, OTHER_SIDE = RIGHT_THIGH - LEFT_THIGH };

static const struct {
    const char *name;
    int parent;
    vec3s at;
} skeleton[JOINT_COUNT] = {{"hips", SCENE_NONE, {{0, 0.95f, 0}}},
                           {"chest", HIPS, {{0, 1.15f, 0}}},
                           {"left thigh", HIPS, {{0.09f, 0.92f, 0}}},
                           {"left shin", LEFT_THIGH, {{0.09f, 0.5f, 0}}},
                           {"left arm", CHEST, {{0.205f, 1.4f, 0}}},
                           {"left forearm", LEFT_ARM, {{0.205f, 1.12f, 0}}},
                           {"right thigh", HIPS, {{-0.09f, 0.92f, 0}}},
                           {"right shin", RIGHT_THIGH, {{-0.09f, 0.5f, 0}}},
                           {"right arm", CHEST, {{-0.205f, 1.4f, 0}}},
                           {"right forearm", RIGHT_ARM, {{-0.205f, 1.12f, 0}}}};

/* A pen whose shapes bend at a joint: they follow it on one side, and its parent on the other. */
static pen bending_at(pen p, int joint) {
    uint16_t own = (uint16_t)joint, parent = (uint16_t)skeleton[joint].parent;
    bool hangs = skeleton[joint].at.y < skeleton[parent].at.y;
    p.skin = (binding){hangs ? parent : own, hangs ? own : parent, skeleton[joint].at.y, 0.16f};
    return pen_move(p, skeleton[joint].at.x, 0, 0);
}

static void leg(pen p) {
    const vec2s hose[] = {{{0.055f, 0.28f}}, {{0.058f, 0.44f}}, {{0.06f, 0.5f}},
                          {{0.068f, 0.57f}}, {{0.085f, 0.9f}},  {{0, 0.95f}}};
    shape_lathe(pen_paint(p, PLAIN, HOSE), hose, COUNT(hose), 8);
    p = pen_paint(p, PLAIN, LEATHER);
    shape_rod(p, XYZ(0, 0.02f, 0), XYZ(0, 0.32f, 0), 0.05f, 0.068f, 8);
    shape_rod(p, XYZ(0, 0.055f, -0.06f), XYZ(0, 0.04f, 0.18f), 0.055f, 0.04f, 8);
}

static void arm(pen p) {
    const vec2s sleeve[] = {{{0, 0.9f}},       {{0.055f, 0.9f}},  {{0.05f, 1.06f}},
                            {{0.052f, 1.12f}}, {{0.055f, 1.18f}}, {{0.055f, 1.3f}},
                            {{0, 1.4f}}};
    shape_lathe(pen_paint(p, PLAIN, COAT), sleeve, COUNT(sleeve), 8);
    shape_ball(pen_move(pen_paint(p, PLAIN, SKIN), 0, 0.86f, 0), 0.045f);
}

static void body(pen p) {
    const vec2s coat[] = {{{0, 0.66f}},     {{0.27f, 0.62f}}, {{0.21f, 0.86f}}, {{0.15f, 1.06f}},
                          {{0.16f, 1.15f}}, {{0.17f, 1.35f}}, {{0, 1.45f}}};
    const vec2s cape[] = {{{0, 1.27f}},     {{0.295f, 1.25f}}, {{0.275f, 1.38f}},
                          {{0.19f, 1.46f}}, {{0.06f, 1.52f}},  {{0, 1.52f}}};
    const vec2s hat[] = {
        {{0, 1.67f}}, {{0.26f, 1.66f}}, {{0.11f, 1.71f}}, {{0.09f, 1.79f}}, {{0, 1.81f}}};
    shape_lathe(pen_paint(p, PLAIN, COAT), coat, COUNT(coat), 14);
    shape_lathe(pen_paint(p, PLAIN, CAPE), cape, COUNT(cape), 14);
    shape_rod(pen_paint(p, PLAIN, LEATHER), XYZ(0, 1.03f, 0), XYZ(0, 1.09f, 0), 0.168f, 0.162f, 14);
    shape_ball(pen_move(pen_paint(p, PLAIN, SKIN), 0, 1.61f, 0.015f), 0.105f);
    shape_lathe(pen_paint(p, PLAIN, STRAW), hat, COUNT(hat), 14);
}

static int add_skeleton(scene_model *scene) {
    scene_skin skin = {JOINT_COUNT, scene_alloc(scene, JOINT_COUNT, sizeof(int)),
                       scene_alloc(scene, JOINT_COUNT, sizeof(mat4))};
    for (int i = 0; i < JOINT_COUNT; i++) {
        scene_node node = scene_default_node();
        int parent = skeleton[i].parent;
        node.name = skeleton[i].name;
        if (parent != SCENE_NONE) {
            node.parent = skin.joints[parent];
            for (int k = 0; k < 3; k++)
                node.translation[k] = skeleton[i].at.raw[k] - skeleton[parent].at.raw[k];
        }
        skin.joints[i] = scene_add_node(scene, &node);
        mat4s unbind = glms_translate_make(glms_vec3_negate(skeleton[i].at));
        glm_mat4_ucopy(unbind.raw, (vec4 *)&skin.inverse_binds[16 * i]);
    }
    return scene_add_skin(scene, &skin);
}

int build_pilgrim(pen p) {
    body(bending_at(p, CHEST));
    for (int side = 0; side <= OTHER_SIDE; side += OTHER_SIDE) {
        leg(bending_at(p, LEFT_SHIN + side));
        arm(bending_at(p, LEFT_FOREARM + side));
    }
    scene_model *scene = p.shop->scene;
    int node = pen_finish(p, "pilgrim"), skin = add_skeleton(scene);
    scene->nodes[node].skin = skin;
    return scene->skins[skin].joints[HIPS];
}

/* The limbs of one side. At phase 0 its leg swings forward under the hips. */
static void stride(scene_node *joints, float phase) {
    float forward = sinf(phase), lift = fmaxf(cosf(phase + 0.5f), 0);
    glm_quat(joints[LEFT_THIGH].rotation, -0.04f - 0.32f * forward - 0.15f * lift, 1, 0, 0);
    glm_quat(joints[LEFT_SHIN].rotation, 0.12f + 0.9f * lift * lift, 1, 0, 0);
    glm_quat(joints[LEFT_ARM].rotation, 0.32f * forward, 1, 0, 0);
    glm_quat(joints[LEFT_FOREARM].rotation, 0.2f * forward - 0.4f, 1, 0, 0);
}

void pilgrim_walk(scene_node *joints, float seconds) {
    const float start = 0.55f, strides = 10; /* in one round */
    float round = TURN * seconds / WALK_SECONDS, phase = strides * round + 1.3f;
    float bearing = start + round, heading = bearing + TURN / 4;
    joints[HIPS].translation[0] = DIAL_X + WALK_RADIUS * sinf(bearing);
    joints[HIPS].translation[1] =
        PATH_HEIGHT + skeleton[HIPS].at.y + 0.025f * (cosf(2 * phase) - 1);
    joints[HIPS].translation[2] = DIAL_Z + WALK_RADIUS * cosf(bearing);
    glm_quat(joints[HIPS].rotation, heading - 0.06f * sinf(phase), 0, 1, 0);
    glm_quat(joints[CHEST].rotation, 0.14f * sinf(phase), 0, 1, 0);
    stride(joints, phase);
    stride(joints + OTHER_SIDE, phase + GLM_PIf);
}
