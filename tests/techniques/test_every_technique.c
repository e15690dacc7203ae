// What all the techniques must agree on, for every type of light and by both paths.
#include "truth.h"

enum { TECHNIQUES = GN_VOLUME + 1, LIGHT_TYPES = GN_POINT + 1, MARGIN = 3 };
#define SMALL_LAMP 0.03f // its penumbrae are within the margin

// Two blocks that touch in the bind pose, with uvs that split their faces, and a bone each.
static void add_puppet(studio *s, float4 bones[2][4], const mat4 poses[2]) {
    soup blocks[2] = {box((vec3){-1, 0, -0.5}, (vec3){0, 0.4, 0.5}),
                      box((vec3){0, 0, -0.5}, (vec3){1, 0.4, 0.5})};
    soup both = blocks[0];
    soup_box(&both, (vec3){0, 0, -0.5}, (vec3){1, 0.4, 0.5});
    uint8_t joints[72][4] = {{0}};
    float weights[72][4] = {{0}}, uvs[72][2] = {{0}};
    for (int i = 0; i < both.count; i++) {
        int face = i / 6;
        joints[i][0] = i >= blocks[0].count;
        weights[i][0] = 1;
        uvs[i][0] = (float)face;
    }
    for (int i = 0; i < 2; i++) {
        m4_store_columns(&poses[i], bones[i]);
        studio_add_triangles(s, &blocks[i], &poses[i], (gn_caster){0});
    }
    gn_mesh_desc desc = {.positions.data = both.corners,
                         .vertex_count = both.count,
                         .uvs.data = uvs,
                         .joints.data = joints,
                         .weights.data = weights};
    studio_add_caster(s, desc, NULL, (gn_caster){.bones = &bones[0]->x, .bone_count = 2});
}

static void shoot_each_light(void **state, studio_path path) {
    for (int i = 0; i < TECHNIQUES * LIGHT_TYPES; i++) {
        studio *s = studio_clear(state, path);
        studio_add(s, box((vec3){-2.5, 0, -2}, (vec3){-1.3, 1.5, -0.8}), NULL, (gn_caster){0});
        studio_add(s, plate(0, 1.5, -2.5, -1, 1.5), NULL, (gn_caster){.role = GN_CAST_ONLY});
        float4 bones[2][4];
        add_puppet(
            s, bones,
            (mat4[2]){m4_translation((vec3){-1, 1.5, 1}), m4_translation((vec3){0.5, 1, 1})});
        studio_light(s, light_of_type(i % LIGHT_TYPES, i / LIGHT_TYPES, SMALL_LAMP));
        studio_shoot(s);
        assert_matches_rays(s, MARGIN);
    }
}

static void masks_match_rays(void **state) {
    shoot_each_light(state, BY_MASK);
}

static void gn_shadow_matches_rays(void **state) {
    shoot_each_light(state, BY_GN_SHADOW);
}

static void shadows_follow_a_new_pose(void **state) {
    for (gn_technique technique = 0; technique < TECHNIQUES; technique++) {
        studio *s = studio_clear(state, BY_MASK);
        float4 bones[2][4];
        mat4 poses[2] = {m4_translation((vec3){-1, 2, 0}), m4_translation((vec3){0, 2, 0})};
        int floor_triangles = s->triangle_count;
        add_puppet(s, bones, poses);
        studio_light(s, light_of_type(GN_SUN, technique, SMALL_LAMP));
        studio_shoot(s);

        poses[1] = m4_translation((vec3){0, 2, -2});
        m4_store_columns(&poses[1], bones[1]);
        for (int i = floor_triangles + 12; i < s->triangle_count; i++)
            for (int k = 0; k < 3; k++) s->triangles[i].corners[k].z -= 2;
        studio_shoot(s);
        assert_matches_rays(s, MARGIN);
    }
}

// Seven equal suns, a technique each, throw one plate's shadow to seven places round it.
static void techniques_mix_in_one_frame(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_look_down(s, 4);
    studio_add(s, plate(-0.6, 0.6, -0.6, 0.6, 2.5), NULL, (gn_caster){.role = GN_CAST_ONLY});
    for (int i = 0; i < TECHNIQUES; i++) {
        float angle = (float)(2 * PI * i / TECHNIQUES);
        studio_light(s, (gn_light){.technique = i,
                                   .direction = {cosf(angle), -1, sinf(angle)},
                                   .size = 0.005f});
    }
    studio_shoot(s);
    assert_shade(s, on_floor(0, 0), grey(1), 0.01);
    for (int i = 0; i < TECHNIQUES; i++) {
        const float *way = s->lights[i].direction;
        assert_shade(s, on_floor(2.5 * way[0], 2.5 * way[2]), grey(1 - 1.0 / TECHNIQUES), 0.02);
    }
}

static void strength_and_ambient_lighten_shadows(void **state) {
    for (gn_technique technique = 0; technique < TECHNIQUES; technique++) {
        studio *s = studio_clear(state, BY_MASK);
        studio_add(s, plate(-1, 1, -1, 1, 2), NULL, (gn_caster){.role = GN_CAST_ONLY});
        studio_light(s,
                     (gn_light){.technique = technique, .direction = {0, -1, 0}, .strength = 0.8f});
        s->screen = (gn_screen){.ambient = {0, 1, 3}};
        studio_shoot(s);
        assert_shade(s, on_floor(0, 0), ((vec3){0.2, 0.6, 0.8}), 0.01);
        assert_shade(s, on_floor(2, 0), grey(1), 0.01);
    }
}

// The card's left half is a hole. A solid plate lies across both halves.
static void cut_outs_cast_through_maps(void **state) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (uint8_t[8]){[7] = 255});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    const float uvs[][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    soup card = plate(-2, 2, -1, 1, 2);
    for (gn_technique technique = 0; technique < TECHNIQUES; technique++) {
        studio *s = studio_clear(state, BY_MASK);
        studio_add_caster(
            s, (gn_mesh_desc){.positions.data = card.corners, .vertex_count = 6, .uvs.data = uvs},
            NULL, (gn_caster){.texture = texture, .alpha_cutoff = 0.5f, .role = GN_CAST_ONLY});
        studio_add(s, plate(-2, 2, 0, 2, 1), NULL, (gn_caster){.role = GN_CAST_ONLY});
        studio_light(s,
                     (gn_light){.technique = technique, .direction = {0, -1, 0}, .size = 0.005f});
        s->screen = (gn_screen){.ambient = {1, 1, 1}}; // so that a shadow taken twice shows
        studio_shoot(s);
        assert_shade(s, on_floor(-1, -0.5), grey(1), 0.01);
        assert_shade(s, on_floor(1, -0.5), grey(0.5), 0.01);
        assert_shade(s, on_floor(1, 0.5), grey(0.5), 0.01);
        assert_shade(s, on_floor(-1, 0.5), grey(0.5), 0.01);
    }
    glDeleteTextures(1, &texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(masks_match_rays),
                                       cmocka_unit_test(gn_shadow_matches_rays),
                                       cmocka_unit_test(shadows_follow_a_new_pose),
                                       cmocka_unit_test(techniques_mix_in_one_frame),
                                       cmocka_unit_test(strength_and_ambient_lighten_shadows),
                                       cmocka_unit_test(cut_outs_cast_through_maps)};
    return RUN_ON_BOTH_APIS(tests);
}
