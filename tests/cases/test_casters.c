// Faults of what casts.
#include "card_shaders.h"
#include "trial.h"

CASE(case_17_negative_scale, ALL_WAYS) {
    const vec3 scales[] = {{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {-1, -1, -1}};
    soup ell = box((vec3){-0.7, -0.6, -0.2}, (vec3){-0.3, 0.6, 0.4});
    soup_box(&ell, (vec3){-0.3, -0.6, -0.2}, (vec3){0.7, -0.2, 0.4});
    for (gn_light_type type = 0; type <= GN_POINT; type++) {
        studio *s = outdoors(t, 45, 0);
        s->light_count = 0;
        studio_light(s, light_of_type(type, t->technique, 0.03f));
        gn_caster shared = {.mesh = studio_mesh(s, soup_desc(&ell))};
        for (int i = 0; i < 4; i++) {
            mat4 to_world =
                scaled_and_moved(scales[i], (vec3){i & 1 ? 1.2 : -1.2, 0.6, i & 2 ? 1 : -1});
            studio_add(s, ell, &to_world, shared);
        }
        studio_aim(s, (vec3){2, 3.5, 3}, grey(0));
        ray_figures figures = shoot_and_score(t);
        hold(t, "stray, pixels", figures.stray, t->technique == GN_SMOOTHIES ? 2 : 1);
        hold(t, "acne", figures.score.acne, 2e-4);
        hold(t, "leak", figures.score.leak, 5e-4);
    }
}

CASE(case_18_single_sided_planes, ALL_WAYS) {
    studio *s = outdoors(t, 45, 180);
    studio_add(s, plate(-9, -3, -3, 3, 6), NULL, (gn_caster){0});
    studio_add(s, plate(9, 3, -3, 3, 6), NULL, (gn_caster){0});
    studio_aim(s, (vec3){0, 18, 12}, on_floor(0, 2));
    hold(t, "acne", shoot_and_score(t).score.acne, 0);
    double up = blot_in(s, (rect){0, 0, s->width / 2, s->height}).area;
    hold(t, "difference of areas", fabs((whole_blot(s).area - up) / up - 1), 0.02);
}

CASE(case_19_skinned_bounds_and_stale_poses, ALL_WAYS) {
    studio *s = open_space(t);
    add_lamp(t, GN_POINT, (vec3){0, 2.6, 1}, 0.02);
    s->lights->range = 5;
    studio_aim(s, (vec3){0, 3, -1}, on_floor(0, -2)); // the rig passes behind
    soup ground = plate(-100, 100, -100, 100, 0),
         rig = box((vec3){-0.2, 0, -0.1}, (vec3){0.2, 1.8, 0.1});
    uint8_t joints[36][4] = {{0}};
    float weights[36][4] = {{0}};
    for (int i = 0; i < rig.count; i++) {
        joints[i][0] = rig.corners[i][1] > 1;
        weights[i][0] = 1;
    }
    gn_mesh_desc desc = soup_desc(&rig);
    desc.joints.data = joints;
    desc.weights.data = weights;
    float4 bones[2][4];
    gn_caster floor = {.mesh = studio_mesh(s, soup_desc(&ground))};
    gn_caster walker = {.mesh = studio_mesh(s, desc), .bones = &bones[0]->x, .bone_count = 2};
    for (int frame = -20; frame <= 20; frame++) {
        const double shifts[2] = {0.5 * frame, 0.5 * frame + 0.3 * sin(frame)};
        soup skinned = rig;
        for (int i = 0; i < rig.count; i++) skinned.corners[i][0] += (float)shifts[joints[i][0]];
        for (int i = 0; i < 2; i++) {
            mat4 bone = m4_translation((vec3){shifts[i], 0, 0});
            m4_store_columns(&bone, bones[i]);
        }
        studio_empty(s);
        studio_add(s, ground, NULL, floor);
        studio_add_triangles(s, &skinned, NULL, walker);
        studio_add_caster(s, desc, NULL, walker);
        if (frame >= -2 && frame <= 2) {
            hold(t, "stray, pixels", shoot_and_score(t).stray, 1);
        } else {
            studio_shoot(s);
            if (fabs(shifts[0]) > 3)
                hold(t, "pixels of shadow with the rig away", whole_blot(s).area, 0);
        }
    }
}

typedef struct drawn_card {
    GLuint program, vertex_array;
    float sway, hole;
} drawn_card;

static void draw_card(void *user, const gn_pass *pass) {
    const drawn_card *card = user;
    glUseProgram(card->program);
    glUniformMatrix4fv(glGetUniformLocation(card->program, "to_clip"), 1, GL_FALSE,
                       pass->view_projection);
    glUniform2f(glGetUniformLocation(card->program, "style"), card->sway, card->hole);
    glBindVertexArray(card->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static GLuint striped_texture(void) {
    enum { SIZE = 64 };
    static uint8_t texels[SIZE * SIZE][4];
    for (int i = 0; i < SIZE * SIZE; i++) texels[i][3] = i & SIZE / 8 ? 255 : 0;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIZE, SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

enum { BY_TEXTURE, BY_VERTEX_ALPHA, BY_DISCARD, SWAYING, CARDS };

static void add_card(studio *s, int kind, GLuint texture, const gn_custom *custom) {
    soup card = plate(-1, 1, -1, 1, 1);
    float uvs[6][2];
    for (int i = 0; i < 6; i++)
        for (int k = 0; k < 2; k++) uvs[i][k] = (card.corners[i][2 * k] + 1) / 2;
    gn_mesh_desc desc = soup_desc(&card);
    gn_caster look = {.role = GN_CAST_ONLY, .alpha_cutoff = 0.5f};
    if (kind == BY_TEXTURE) {
        desc.uvs.data = uvs;
        look.texture = texture;
    } else if (kind == BY_VERTEX_ALPHA) {
        desc.alphas = (gn_stream){.data = uvs, .stride = sizeof *uvs};
    } else {
        look.custom = custom;
    }
    studio_add_caster(s, desc, NULL, look);
}

CASE(case_20_cut_outs_that_cast_solid_shadows, ALL_WAYS) {
    drawn_card card = {.program =
                           studio_program(*t->state, GLSL_card_vert, GLSL_card_frag, BY_MASK)};
    glGenVertexArrays(1, &card.vertex_array);
    const gn_custom custom = {draw_card, &card, {-1.5f, 1, -1}, {1.5f, 1, 1}};
    GLuint texture = striped_texture();
    for (int i = 0; i < 2 * CARDS; i++) {
        studio *s = outdoors(t, 90, 0);
        int kind = i % CARDS;
        add_card(s, kind, texture, &custom);
        // From afar, a pixel is as big as at 1080 rows.
        double distance = i < CARDS ? 2 : 60,
               zoom = (i < CARDS ? 1 : 1080.0 / s->height) / tan(radians(30));
        studio_aim(s, (vec3){0, distance, 0}, grey(0));
        studio_lens(s, zoom, 0.1, 500);
        double pixel = 2 * distance / (zoom * s->height);
        card.hole = kind == BY_DISCARD ? 0.5f : 0;
        card.sway = 0;
        studio_shoot(s);
        if (kind != SWAYING) {
            hold(t, "cover's error", fabs(whole_blot(s).area * pixel * pixel / 4 - 0.5), 0.05);
            continue;
        }
        card.sway = 0.5f;
        studio_shoot(s);
        hold(t, "sway's error, pixels", fabs(whole_blot(s).centre.x - s->width / 2.0 - 0.5 / pixel),
             1);
    }
    glDeleteTextures(1, &texture);
    glDeleteVertexArrays(1, &card.vertex_array);
    glDeleteProgram(card.program);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(case_17_negative_scale),
                                       cmocka_unit_test(case_18_single_sided_planes),
                                       cmocka_unit_test(case_19_skinned_bounds_and_stale_poses),
                                       cmocka_unit_test(case_20_cut_outs_that_cast_solid_shadows)};
    return RUN_CASES(tests);
}
