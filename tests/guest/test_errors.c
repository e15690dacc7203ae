// Bad input gets an error that names the field, and the next good frame is right.
#include "picture.h"
#include <string.h>

static void expect_error(host *h, gn_result found, gn_result wanted, const char *words) {
    if (found != wanted || !strstr(h->message, words))
        fail_msg("result %d, \"%s\", should be %d and name %s", found, h->message, wanted, words);
    assert_string_equal(gn_query(h->gn).error, h->message);
    h->boxes[2][3][2] = -2.5f - h->boxes[2][3][2]; // so that a stale map would show
    picture shown = darkened_picture(h, NULL);
    expect_true_shadows(h, &shown);
}

// Spoils one value for one gn_render.
#define REFUSES(place, value, words)                                                               \
    do {                                                                                           \
        __typeof__(place) kept = (place);                                                          \
        (place) = (value);                                                                         \
        gn_result result = gn_render(h->gn, &h->frame);                                            \
        (place) = kept;                                                                            \
        expect_error(h, result, GN_BAD_ARGUMENT, words);                                           \
    } while (0)

HOST_TEST(bad_cameras) {
    REFUSES(h->view[1][1], NAN, "gn_frame.view");
    REFUSES(h->view[0][3], 2, "row_major");
    REFUSES(h->projection[0][0], INFINITY, "gn_frame.projection");
    REFUSES(h->projection[0][0], 0, "gn_frame.projection");
    REFUSES(h->frame.projection, NULL, "gn_frame.projection");
    REFUSES(h->frame.clip, GN_REVERSED_Z, "gn_frame.clip");
    REFUSES(h->frame.camera, GN_MAX_CAMERAS, "gn_frame.camera");
    REFUSES(h->frame.viewport[2], -5, "gn_frame.viewport");
    REFUSES(h->frame.origin[1], NAN, "gn_frame.origin");
    REFUSES(h->frame.shadow_distance, NAN, "gn_frame.shadow_distance");
    expect_error(h, gn_render(h->gn, NULL), GN_BAD_ARGUMENT, "frame");
}

HOST_TEST(bad_lights_and_casters) {
    REFUSES(h->frame.light_count, GN_MAX_LIGHTS + 1, "light_count");
    REFUSES(h->frame.light_count, 2, "lights[1].direction");
    REFUSES(h->frame.lights, NULL, "gn_frame.lights");
    REFUSES(h->lights[0].size, -1, "lights[0].size");
    REFUSES(h->lights[0].technique, (gn_technique)99, "lights[0].technique");
    REFUSES(h->frame.caster_count, -1, "caster_count");
    REFUSES(h->boxes[1][3][0], NAN, "casters[1].transform");
    REFUSES(h->casters[1].mesh.id, 0, "casters[1].mesh");
    REFUSES(h->casters[1].texture, 12345, "casters[1].texture");
    REFUSES(h->casters[1].opacity, 2, "casters[1].opacity");
    h->casters[3].custom = &(gn_custom){0};
    REFUSES(h->frame.caster_count, 4, "casters[3].custom->draw");
}

HOST_TEST(a_stale_handle_even_once_its_slot_is_reused) {
    gn_mesh stale = gn_mesh_create(h->gn, &cube_desc);
    gn_mesh_destroy(h->gn, stale);
    REFUSES(h->casters[2].mesh, stale, "casters[2].mesh");
    assert_true(host_upload_cube(h));
    REFUSES(h->casters[2].mesh, stale, "casters[2].mesh");
    gn_mesh_destroy(h->gn, stale);
    expect_error(h, gn_query(h->gn).result, GN_BAD_ARGUMENT, "gn_mesh_destroy");
}

// One such handle in 4,095 passes, so there are three. The new context may lie where the old did.
HOST_TEST(handles_from_another_context) {
    gn_mesh foreign[3] = {h->cube};
    for (int i = 1; i < 3; i++) foreign[i] = gn_mesh_create(h->gn, &cube_desc);
    host_restart(h, (gn_desc){0});
    for (int i = 1; i < 3; i++) assert_true(host_upload_cube(h));
    for (int i = 0; i < 3; i++) h->casters[i].mesh = foreign[i];
    gn_result result = gn_render(h->gn, &h->frame);
    for (int i = 0; i < 3; i++) gn_mesh_destroy(h->gn, foreign[i]);
    assert_int_equal(result, GN_BAD_ARGUMENT);
    assert_true(host_upload_cube(h));
    expect_error(h, gn_query(h->gn).result, GN_BAD_ARGUMENT, "another gn_context");
}

static GLenum starved_target;

static void starve_buffer(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    if (target != starved_target) glBufferData(target, size, data, usage);
}

static gn_proc load_starved_gl(const char *name) {
    return strcmp(name, "glBufferData") == 0 ? (gn_proc)starve_buffer : headless_load(name);
}

HOST_TEST(gl_has_no_memory_for_a_mesh) {
    const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER};
    host_restart(h, (gn_desc){.load = load_starved_gl});
    size_t bytes = gn_query(h->gn).mesh_bytes;
    for (int i = 0; i < 2; i++) {
        glEnable(0); // an error of the host's own
        starved_target = targets[i];
        gn_mesh made = gn_mesh_create(h->gn, &cube_desc);
        starved_target = GL_NONE;
        assert_int_equal(made.id, 0);
        assert_int_equal(glGetError(), GL_INVALID_ENUM);
        assert_int_equal(gn_query(h->gn).mesh_bytes, bytes);
        expect_error(h, gn_query(h->gn).result, GN_OUT_OF_MEMORY, "GL is out of memory");
    }
}

static void expect_bad_mesh(host *h, gn_mesh_desc desc, const char *words) {
    assert_int_equal(gn_mesh_create(h->gn, &desc).id, 0);
    expect_error(h, gn_query(h->gn).result, GN_BAD_ARGUMENT, words);
}

HOST_TEST(bad_meshes) {
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, spoilt[9] = {0, NAN};
    expect_bad_mesh(h, (gn_mesh_desc){.vertex_count = 3}, "positions");
    expect_bad_mesh(h, (gn_mesh_desc){{spoilt}, .vertex_count = 3}, "positions");
    expect_bad_mesh(h, (gn_mesh_desc){{corners}, .vertex_count = 2}, "vertex_count");
    expect_bad_mesh(h, (gn_mesh_desc){{corners}, 3, {(uint32_t[]){0, 1, 3}}, 3}, "indices[2]");
}

HOST_TEST(bad_screens_and_programs) {
    expect_error(h, gn_darken(h->gn, NULL), GN_BAD_ARGUMENT, "gn_render");
    const struct {
        gn_screen screen;
        const char *words;
    } refusals[] = {{{.first_light = 1}, "first_light"},
                    {{.light_count = 2}, "light_count"},
                    {{.depth_texture = 12345}, "depth_texture"},
                    {{.depth_format = GN_DEPTH_LINEAR}, "depth_texture"},
                    {{.ambient = {NAN}}, "ambient"},
                    {{.blur = -1}, "blur"}};
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        expect_error(h, gn_darken(h->gn, &refusals[i].screen), GN_BAD_ARGUMENT, refusals[i].words);
    expect_error(h, gn_attach(h->gn, glCreateProgram()), GN_BAD_ARGUMENT, "program");

    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    gn_result result = gn_darken(h->gn, NULL);
    make_target((target_desc){0});
    expect_error(h, result, GN_BAD_ARGUMENT, "no depth");
}

static const char *pretended_version;

static const GLubyte *pretend_version(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)pretended_version : glGetString(name);
}

static gn_proc load_old_gl(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (gn_proc)pretend_version : headless_load(name);
}

static void expect_no_context(host *h, gn_desc desc, const char *words) {
    desc = host_desc(h, desc);
    assert_null(gn_create(&desc));
    if (!strstr(h->message, words)) fail_msg("\"%s\" should name %s", h->message, words);
}

HOST_TEST(an_old_context_or_none) {
    pretended_version = "3.2 Mesa 9.0";
    expect_no_context(h, (gn_desc){.load = load_old_gl}, "3.2 Mesa");
    pretended_version = "OpenGL ES 2.0 (WebGL 1.0)";
    expect_no_context(h, (gn_desc){.load = load_old_gl}, "GRAPHICS_API_OPENGL_ES3");
    expect_no_context(h, (gn_desc){.first_unit = 1 << 20}, "first_unit");
    host_close_gl(h);
    expect_no_context(h, (gn_desc){0}, "no GL context");
    host_open_gl(h, h->gl.api);
    assert_int_equal(gn_render(NULL, &h->frame), GN_BAD_ARGUMENT);
    assert_int_equal(gn_mask(NULL, NULL), 0);
}

// Everything from gn_create to a second frame. What is made already is kept.
static bool try_whole_life(host *h) {
    gn_desc desc = host_desc(h, (gn_desc){0});
    if (!h->gn) h->gn = gn_create(&desc);
    bool ok = h->gn && (h->cube.id || host_upload_cube(h)) && gn_glsl(h->gn, version_line(h));
    for (int frame = 0; ok && frame < 2; frame++) {
        h->boxes[2][3][0] = 1.5f - 0.3f * (float)frame;
        draw_scene(h, h->plain_program);
        ok = gn_render(h->gn, &h->frame) == GN_OK && gn_darken(h->gn, NULL) == GN_OK;
    }
    return ok;
}

static void fail_each_allocation(host *h) {
    for (int failing = 1;; failing++) {
        gn_destroy(h->gn);
        assert_int_equal(h->live_blocks, 0);
        h->gn = NULL;
        h->cube.id = 0;
        h->allocations = 0;
        h->failing_allocation = failing;
        *h->message = 0;
        bool ok = try_whole_life(h);
        if (h->allocations < failing) break;
        assert_false(ok);
        assert_non_null(strstr(h->message, "out of memory"));
        if (h->gn) assert_int_equal(gn_query(h->gn).result, GN_OUT_OF_MEMORY);
        assert_true(try_whole_life(h));
        picture shown = read_picture();
        expect_true_shadows(h, &shown);
    }
    print_message("%d allocations failed in turn\n", h->allocations);
    assert_true(h->allocations > 0);
}

HOST_TEST(each_allocation_fails_in_turn) {
    h->lights[0].technique = h->gl.api == HEADLESS_GL ? GN_SOFT : GN_VOLUME;
    fail_each_allocation(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH_APIS(bad_cameras),
                                       ON_BOTH_APIS(bad_lights_and_casters),
                                       ON_BOTH_APIS(a_stale_handle_even_once_its_slot_is_reused),
                                       ON_BOTH_APIS(handles_from_another_context),
                                       ON_BOTH_APIS(gl_has_no_memory_for_a_mesh),
                                       ON_BOTH_APIS(bad_meshes),
                                       ON_BOTH_APIS(bad_screens_and_programs),
                                       ON_BOTH_APIS(an_old_context_or_none),
                                       ON_BOTH_APIS(each_allocation_fails_in_turn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
