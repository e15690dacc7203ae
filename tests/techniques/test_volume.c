// Shadow volumes are exact, so these allow one pixel.
#include "truth.h"

static void shoot_with_each_type(studio *s) {
    for (gn_light_type type = GN_SUN; type <= GN_POINT; type++) {
        s->light_count = 0;
        studio_light(s, light_of_type(type, GN_VOLUME, 0));
        studio_shoot(s);
        assert_matches_rays(s, 1);
    }
}

static void add_awkward_meshes(studio *s) {
    soup lidless = box((vec3){-3, 0.5, -2}, (vec3){-2, 1.3, -1}), fan = {0};
    lidless.count -= 6;
    vec3 a = {0, 1.5, -2.5}, b = {0, 1.5, -1};
    soup_triangle(&fan, a, b, (vec3){1, 1.4, -2});
    soup_triangle(&fan, a, b, (vec3){-1, 1.2, -2});
    soup_triangle(&fan, b, a, (vec3){0.1, 2.5, -2});
    soup miswound = {0};
    soup_triangle(&miswound, (vec3){1, 1, 0}, (vec3){2, 1, 0}, (vec3){2, 1.2, 1});
    soup_triangle(&miswound, (vec3){1, 1, 0}, (vec3){1, 1, 1}, (vec3){2, 1.2, 1});
    mat4 lifted = m4_translation((vec3){-1.5, 1.5, 1});
    studio_add(s, lidless, NULL, (gn_caster){0});
    studio_add(s, fan, NULL, (gn_caster){0});
    studio_add(s, miswound, NULL, (gn_caster){0});
    studio_add(s, ball((vec3){0, 0, 0}, 0.7), &lifted, (gn_caster){0});
    studio_add(s, plate(-0.5, 0.5, 1, 2, 2), NULL, (gn_caster){.role = GN_CAST_ONLY});
}

static void open_and_non_manifold_meshes_leave_no_streaks(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    add_awkward_meshes(s);
    shoot_with_each_type(s);
}

static void mirrored_and_flattened_instances_cast(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    soup ell = box((vec3){0, 0, 0}, (vec3){1, 0.3, 0.4});
    soup_box(&ell, (vec3){0, 0.3, 0}, (vec3){0.3, 1, 0.4});
    const vec3 scales[] = {{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {-1, -1, -1}, {1, 0, 2}};
    gn_caster look = {0};
    for (int i = 0; i < 5; i++) {
        mat4 to_world =
            scaled_and_moved(scales[i], (vec3){2 * cos(1.25 * i), 1.5, 2 * sin(1.25 * i)});
        look.mesh = studio_add(s, ell, &to_world, look)->mesh;
    }
    shoot_with_each_type(s);
}

// The camera walks from the light, through the shadow's edge, into the shadow.
static void the_camera_may_enter_a_shadow(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_add(s, box((vec3){-2, 2, -1.5}, (vec3){0, 2.5, 0.5}), NULL, (gn_caster){0});
    studio_add(s, box((vec3){1, 0, -4}, (vec3){2, 1, -3}), NULL, (gn_caster){0});
    for (int step = 0; step < 6; step++) {
        studio_look(s, (vec3){0, 1.2, 1.5 - 0.25 * step}, (vec3){0.5, 0, -2}, 20);
        shoot_with_each_type(s);
    }
}

// Looking along the light, every ray from the camera stays in the shadow or out of it for good.
static void far_ends_are_closed(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_add(s, plate(-2, -1.2, -1.3, -0.5, 4), NULL, (gn_caster){0});
    studio_look(s, (vec3){-1.4, 3.5, -0.8}, (vec3){0.6, 0, 0}, HUGE_VAL);
    shoot_with_each_type(s);
    s->projection.row[2] = v4_mix(s->projection.row[2], -1, s->projection.row[2], 0);
    s->clip = GN_REVERSED_Z;
    shoot_with_each_type(s);
}

static void orthographic_cameras_work(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    add_awkward_meshes(s);
    studio_add(s, plate(1.5, 3, 1.5, 3, 12), NULL, (gn_caster){0}); // behind the camera
    studio_look_down(s, 4);
    shoot_with_each_type(s);
    for (gn_light_type type = GN_SUN; type <= GN_POINT; type++) {
        s->lights[0] = (gn_light){.type = type,
                                  .technique = GN_VOLUME,
                                  .position = {1, 30, 1},
                                  .direction = {0, -1, 0},
                                  .cone = 0.5f};
        studio_shoot(s);
        assert_matches_rays(s, 1);
    }
}

static void shadows_reach_surfaces_that_gnomon_was_not_given(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    gn_mesh_destroy(s->gn, s->casters[--s->caster_count].mesh); // the floor is still drawn
    studio_add(s, box((vec3){-2, 2, -2}, (vec3){1, 2.5, 0.5}), NULL, (gn_caster){0});
    shoot_with_each_type(s);
}

static void a_lamp_inside_a_solid_lights_nothing_outside(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_add(s, box((vec3){-3, 5, -2}, (vec3){-2, 7, -1}), NULL, (gn_caster){0});
    gn_light lamp = light_of_type(GN_POINT, GN_VOLUME, 0);
    lamp.range = 7;
    studio_light(s, lamp);
    studio_shoot(s);
    assert_matches_rays(s, 1);
}

static void each_light_brightens_the_others_shadow(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_add(s, plate(-1.5, 1.5, -1, 1, 1), NULL, (gn_caster){.role = GN_CAST_ONLY});
    studio_light(s, (gn_light){.technique = GN_VOLUME, .direction = {1, -1, 0}, .intensity = 3});
    studio_light(s, (gn_light){.technique = GN_VOLUME, .direction = {-1, -1, 0}});
    studio_shoot(s);
    assert_shade(s, on_floor(1.5, 0), grey(0.25), 0.01);
    assert_shade(s, on_floor(-1.5, 0), grey(0.75), 0.01);
    assert_shade(s, on_floor(0, 0), grey(0), 0.01);
    assert_shade(s, on_floor(0, 2), grey(1), 0.01);
}

static void solids_are_silhouettes_and_stay_out_of_the_maps(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    soup round = ball((vec3){0, 2, 0}, 1);
    studio_add(s, round, NULL, (gn_caster){0});
    studio_light(s, light_of_type(GN_SUN, GN_VOLUME, 0));
    studio_shoot(s);
    s->lights->direction[0] += 0.1f;
    studio_draw(s);
    assert_int_equal(gn_query(s->gn).triangles, 0);
    assert_int_equal(gn_darken(s->gn, NULL), GN_OK);
    // A prism for each triangle would have a lid and three walls, and a wall has up to three parts.
    assert_in_range(gn_query(s->gn).triangles, 1, 3 * (round.count / 3));
}

static void read_stencil_state(GLint values[16]) {
    static const GLenum names[16] = {GL_STENCIL_FUNC,
                                     GL_STENCIL_REF,
                                     GL_STENCIL_VALUE_MASK,
                                     GL_STENCIL_WRITEMASK,
                                     GL_STENCIL_FAIL,
                                     GL_STENCIL_PASS_DEPTH_FAIL,
                                     GL_STENCIL_PASS_DEPTH_PASS,
                                     GL_STENCIL_BACK_FUNC,
                                     GL_STENCIL_BACK_REF,
                                     GL_STENCIL_BACK_VALUE_MASK,
                                     GL_STENCIL_BACK_WRITEMASK,
                                     GL_STENCIL_BACK_FAIL,
                                     GL_STENCIL_BACK_PASS_DEPTH_FAIL,
                                     GL_STENCIL_BACK_PASS_DEPTH_PASS,
                                     GL_POLYGON_OFFSET_FACTOR,
                                     GL_POLYGON_OFFSET_UNITS};
    GLint bound;
    GLuint framebuffer, stencil; // without one, the reference values read as 0
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &stencil);
    glBindRenderbuffer(GL_RENDERBUFFER, stencil);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, 1, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                              stencil);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    for (int i = 0; i < 16; i++) glGetIntegerv(names[i], &values[i]);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)bound);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &stencil);
}

static void the_hosts_stencil_state_is_kept_and_ignored(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    add_awkward_meshes(s);
    glStencilFuncSeparate(GL_FRONT, GL_NEVER, 5, 0x0F);
    glStencilFuncSeparate(GL_BACK, GL_LESS, 9, 0x33);
    glStencilOpSeparate(GL_FRONT, GL_INVERT, GL_REPLACE, GL_INCR);
    glStencilOpSeparate(GL_BACK, GL_DECR, GL_ZERO, GL_INVERT);
    glStencilMaskSeparate(GL_FRONT, 0x10);
    glStencilMaskSeparate(GL_BACK, 0x40);
    glPolygonOffset(3, 7);
    glEnable(GL_STENCIL_TEST);
    GLint before[16], after[16];
    read_stencil_state(before);
    assert_int_equal(before[1], 5);
    shoot_with_each_type(s);
    read_stencil_state(after);
    assert_memory_equal(before, after, sizeof before);
    assert_true(glIsEnabled(GL_STENCIL_TEST) && !glIsEnabled(GL_POLYGON_OFFSET_FILL));
    glDisable(GL_STENCIL_TEST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_and_non_manifold_meshes_leave_no_streaks),
        cmocka_unit_test(mirrored_and_flattened_instances_cast),
        cmocka_unit_test(the_camera_may_enter_a_shadow),
        cmocka_unit_test(far_ends_are_closed),
        cmocka_unit_test(orthographic_cameras_work),
        cmocka_unit_test(a_lamp_inside_a_solid_lights_nothing_outside),
        cmocka_unit_test(shadows_reach_surfaces_that_gnomon_was_not_given),
        cmocka_unit_test(each_light_brightens_the_others_shadow),
        cmocka_unit_test(solids_are_silhouettes_and_stay_out_of_the_maps),
        cmocka_unit_test(the_hosts_stencil_state_is_kept_and_ignored)};
    return RUN_ON_BOTH_APIS(tests);
}
