// Each light's share of the mask, by every way that it can be worked out.
#include "studio.h"

#include <string.h>

enum { SUNS = 5 };
static const float ambient[3] = {0.2f, 0.3f, 0.4f};

// Over strip i of the floor, a plate casts for sun i alone. The last strip has a plate for all.
static studio *under_suns(void **state, int count, gn_technique technique) {
    studio *s = studio_clear(state, BY_MASK);
    studio_look_down(s, 3);
    memcpy(s->screen.ambient, ambient, sizeof ambient);
    for (int i = 0; i <= count; i++)
        studio_add(s, plate(i - 2.9, i - 2.1, -2, 2, 0.1), NULL,
                   (gn_caster){.role = GN_CAST_ONLY, .layers = i < count ? 1u << i : 0});
    for (int i = 0; i < count; i++)
        s->lights[i] = (gn_light){.technique = technique,
                                  .direction = {0, -1, 0.4f * (float)i},
                                  .color = {1, 1 - 0.2f * (float)i, 0.1f + 0.2f * (float)i},
                                  .intensity = 1 + (float)i,
                                  .strength = i == 1 ? 0.5f : 0,
                                  .ignored_layers = ~(1u << i)};
    s->light_count = count;
    return s;
}

static void assert_shares(studio *s) {
    studio_shoot(s);
    vec3 total = v3_from(ambient), lost[SUNS + 1] = {{0}};
    for (int i = 0; i < s->light_count; i++) {
        const gn_light *sun = &s->lights[i];
        vec3 given =
            v3_scale(v3_from(sun->color), sun->intensity / v3_length(v3_from(sun->direction)));
        total = v3_add(total, given);
        lost[i] = v3_scale(given, sun->strength > 0 ? sun->strength : 1);
        lost[s->light_count] = v3_add(lost[s->light_count], lost[i]);
    }
    for (int i = 0; i <= s->light_count; i++) {
        vec3 kept = {1 - lost[i].x / total.x, 1 - lost[i].y / total.y, 1 - lost[i].z / total.z};
        assert_shade(s, on_floor(i - 2.5, 0), kept, 0.02);
        assert_shade(s, on_floor(i - 2.84, 0), kept, 0.02); // in a tile with an edge
        assert_shade(s, on_floor(i - 2.5, 2.7), grey(1), 0);
    }
}

static void one_few_and_many_lights(void **state) {
    const int counts[] = {1, 2, 4, SUNS};
    for (int i = 0; i < 4; i++) assert_shares(under_suns(state, counts[i], GN_SOFT));
}

// Each sun's stripes have their own width, so every set of edges meets in some tile.
static double stripe_width(int sun, int frame) {
    return 0.5 + 0.23 * ((sun + frame) % 4);
}

// How far along the stripes' direction a point is, in their widths.
static double stripe_phase(int sun, int frame, vec3 point) {
    return ((sun % 2 ? point.x : point.z) + 4) / stripe_width(sun, frame);
}

static void add_stripes(studio *s, int sun, int frame) {
    double width = stripe_width(sun, frame);
    for (int i = 0; i < 8; i++) {
        double from = 2 * i * width - 4, to = from + width;
        studio_add(s, sun % 2 ? plate(from, to, -4, 4, 1) : plate(-4, 4, from, to, 1), NULL,
                   (gn_caster){.role = GN_CAST_ONLY, .layers = 1u << sun});
    }
}

// Returns how many pixels were clear of every edge.
static int assert_stripes(const studio *s, int frame) {
    int checked = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        int x = pixel % SIDE, y = pixel / SIDE;
        vec3 point = on_floor((x + 0.5) * 6 / SIDE - 3, 3 - (y + 0.5) * 6 / SIDE);
        double total = 0, lost = 0, nearest_edge = 1;
        for (int sun = 0; sun < s->light_count; sun++) {
            double phase = stripe_phase(sun, frame, point);
            nearest_edge =
                lesser(nearest_edge, fabs(phase - round(phase)) * stripe_width(sun, frame));
            total += s->lights[sun].intensity;
            lost += (int)phase % 2 ? 0 : s->lights[sun].intensity * s->lights[sun].strength;
        }
        if (nearest_edge < 0.05) continue;
        assert_shade(s, point, grey(1 - lost / total), 0.015);
        checked++;
    }
    return checked;
}

// The second frame has its edges in other tiles, where the first one's losses must not show.
static void where_sharp_edges_cross(void **state) {
    for (int count = 1; count <= 4; count++) {
        for (int frame = 0; frame < 2; frame++) {
            studio *s = studio_clear(state, BY_MASK);
            studio_look_down(s, 3);
            for (int sun = 0; sun < count; sun++) {
                add_stripes(s, sun, frame);
                studio_light(s, (gn_light){.direction = {0, -1, 0},
                                           .intensity = (float)(1 << sun),
                                           .strength = sun == 1 ? 0.5f : 1,
                                           .ignored_layers = ~(1u << sun)});
            }
            studio_shoot(s);
            assert_true(assert_stripes(s, frame) > SIDE * SIDE / 2);
        }
    }
}

static void beside_glass(void **state) {
    studio *s = under_suns(state, 2, GN_SOFT);
    studio_add(s, plate(2, 2.8, -1, 1, 0.1), NULL, (gn_caster){.transmit = {1, 0, 0}});
    assert_shares(s);
}

static void with_volumes_and_maps_mixed(void **state) {
    studio *s = under_suns(state, 2, GN_VOLUME);
    s->lights[1].technique = GN_SOFT;
    assert_shares(s);
}

// A square of 2 x 2 pixels then straddles the edge, and its derivatives are no slope.
static void to_the_edge_of_an_odd_viewport(void **state) {
    for (int count = 1; count <= SUNS; count += SUNS - 1) {
        studio *s = studio_clear(state, BY_MASK);
        studio_resize(s, 161, 121);
        studio_look(s, (vec3){0, 3, 1}, grey(0), 50);
        memcpy(s->screen.ambient, ambient, sizeof ambient);
        studio_add(s, plate(-20, 20, -20, 20, 5), NULL, (gn_caster){.role = GN_CAST_ONLY});
        for (int i = 0; i < count; i++) studio_light(s, (gn_light){.direction = {0.3f, -1, 0.5f}});
        studio_shoot(s);
        int middle = s->pixels[60][80][0];
        assert_in_range(middle, 1, 128);
        for (int y = 0; y < s->height; y++)
            for (int x = 0; x < s->width; x++)
                assert_in_range(s->pixels[y][x][0], middle - 3, middle + 3);
    }
}

static void assert_floor(studio *s, vec3 kept) {
    studio_shoot(s);
    for (int i = -2; i <= 2; i++) assert_shade(s, on_floor(i, 0.7 * i), kept, 0.015);
}

static studio *under_a_roof(void **state, int count) {
    studio *s = studio_clear(state, BY_MASK);
    studio_look_down(s, 3);
    studio_add(s, plate(-20, 20, -20, 20, 1), NULL, (gn_caster){.role = GN_CAST_ONLY});
    for (int i = 0; i < count; i++)
        studio_light(s, (gn_light){.direction = {0, -1, 0}, .strength = 0.6f});
    return s;
}

static void where_every_light_is_hidden(void **state) {
    for (int count = 2; count <= 4; count++) {
        studio *s = under_a_roof(state, count);
        assert_floor(s, grey(0.4));
        s->lights[1].strength = 1;
        assert_floor(s, grey(0.4 - 0.4 / count));
        s = under_a_roof(state, count);
        s->screen.ambient[1] = (float)count;
        assert_floor(s, (vec3){0.4, 0.7, 0.4});
        s = under_a_roof(state, count);
        s->shadow_distance = 5;
        assert_floor(s, grey(1));
    }
}

static studio *lit_from_below(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_look_down(s, 3);
    studio_light(s, (gn_light){.direction = {0.2f, 1, 0}});
    return s;
}

static void a_light_from_behind_darkens_only_what_has_no_other(void **state) {
    assert_floor(lit_from_below(state), grey(0));
    studio *s = lit_from_below(state);
    memcpy(s->screen.ambient, ambient, sizeof ambient);
    assert_floor(s, grey(1));
    s = lit_from_below(state);
    studio_light(s, (gn_light){.direction = {0, -1, 0}});
    assert_floor(s, grey(1));
}

// The holes are a pixel wide, so the probes miss most of them.
static void the_sky_shows_through_pinholes(void **state) {
    const double pixel = 6.0 / SIDE;
    for (int count = 1; count <= SUNS; count++) {
        studio *s = under_a_roof(state, count);
        studio_empty(s);
        studio_add(s, plate(-20, 20, -20, 20, 1), NULL, (gn_caster){.role = GN_CAST_ONLY});
        for (int i = 0; i < 7; i++) {
            double from = (23 * i - 80) * pixel, to = from + 22 * pixel;
            studio_add(s, plate(from, to, -4, 4, 0), NULL, (gn_caster){0});
            studio_add(s, plate(-4, 4, from, to, 0), NULL, (gn_caster){0});
        }
        studio_shoot(s);
        assert_shade(s, on_floor(0, 0), grey(0.4), 0.015);
        for (int i = 0; i < 36; i++) {
            int column = i % 6, row = i / 6;
            assert_shade(s, on_floor((23 * column - 57.5) * pixel, (23 * row - 57.5) * pixel),
                         grey(1), 0);
        }
    }
}

// The blur of the wide tiles must not take in the dark ones, which are filled in later.
static void weak_wide_lights_leave_no_seams(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_look_down(s, 3);
    studio_add(s, plate(-8, 0, -8, 8, 4), NULL, (gn_caster){.role = GN_CAST_ONLY});
    s->lights[0] = s->lights[1] =
        (gn_light){.direction = {0, -1, 0}, .size = 0.1f, .strength = 0.3f};
    s->light_count = 2;
    studio_shoot(s);
    for (int i = 0; i < 50; i++) assert_shade(s, on_floor(-0.5 - 0.04 * i, 0), grey(0.7), 0.015);
}

static int refits_over_some_frames(studio *s) {
    int refits = 0;
    for (int frame = 0; frame < 12; frame++) {
        studio_shoot(s);
        refits += gn_query(s->gn).refits;
    }
    return refits;
}

// A faint light has few texels, until it is turned up or gets a mask of its own.
static void texels_follow_the_contrast(void **state) {
    for (int apart = 0; apart < 2; apart++) {
        studio_set_quality(*state, GN_QUALITY_MEDIUM);
        studio *s = under_suns(state, 2, GN_PCF);
        s->lights[1].intensity = 0.01f;
        refits_over_some_frames(s);
        assert_int_equal(refits_over_some_frames(s), 0);
        if (apart)
            s->screen.first_light = 1;
        else
            s->lights[1].intensity = 1;
        assert_true(refits_over_some_frames(s) > 0);
    }
}

static const GLubyte *APIENTRY string_of_a_gpu(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"a GPU" : glGetString(name);
}

static int draws_that_read_their_target;

static void APIENTRY draw_and_watch(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    GLint program, depth_type;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &depth_type);
    draws_that_read_their_target +=
        depth_type == GL_TEXTURE && glGetUniformLocation(program, "gn_source") >= 0;
    glDrawArraysInstanced(mode, first, count, instances);
}

static gn_proc load_as_a_gpu(const char *name) {
    if (strcmp(name, "glDrawArraysInstanced") == 0) return (gn_proc)draw_and_watch;
    return strcmp(name, "glGetString") == 0 ? (gn_proc)string_of_a_gpu : headless_load(name);
}

static void change_driver(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    s->mesh_count = 0;
    gn_destroy(s->contexts[BY_MASK]);
    s->contexts[BY_MASK] = gn_create(&(gn_desc){.load = load_as_a_gpu});
}

// On llvmpipe the shaders take their uniforms by another route, and the CPU chooses the tiles.
static void on_any_other_driver(void **state) {
    change_driver(state);
    assert_shares(under_suns(state, 2, GN_SOFT));
    assert_shares(under_suns(state, SUNS, GN_SOFT));
    where_sharp_edges_cross(state);
    beside_glass(state);
    where_every_light_is_hidden(state);
    a_light_from_behind_darkens_only_what_has_no_other(state);
}

// WebGL refuses a draw that could read its own target.
static void with_the_depth_still_attached(void **state) {
    change_driver(state);
    studio *s = under_suns(state, 2, GN_SOFT);
    glGenTextures(1, &s->screen.depth_texture);
    glBindTexture(GL_TEXTURE_2D, s->screen.depth_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                           s->screen.depth_texture, 0);
    assert_shares(s);
    // One light with no ambient needs no shares, but its filter still reads the depth.
    s->light_count = 1;
    memset(s->screen.ambient, 0, sizeof s->screen.ambient);
    studio_shoot(s);
    assert_shade(s, on_floor(-2.84, 0), grey(0), 0.02);
    assert_int_equal(draws_that_read_their_target, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_few_and_many_lights),
        cmocka_unit_test(where_sharp_edges_cross),
        cmocka_unit_test(beside_glass),
        cmocka_unit_test(with_volumes_and_maps_mixed),
        cmocka_unit_test(to_the_edge_of_an_odd_viewport),
        cmocka_unit_test(where_every_light_is_hidden),
        cmocka_unit_test(a_light_from_behind_darkens_only_what_has_no_other),
        cmocka_unit_test(the_sky_shows_through_pinholes),
        cmocka_unit_test(weak_wide_lights_leave_no_seams),
        cmocka_unit_test(texels_follow_the_contrast),
        cmocka_unit_test(on_any_other_driver),
        cmocka_unit_test(with_the_depth_still_attached)};
    return RUN_ON_BOTH_APIS(tests);
}
