#include "studio.h"

#include "studio_shaders.h"
#include <stdio.h>
#include <stdlib.h>

static void attach_shader(const studio *s, GLuint program, GLenum stage, const char *body,
                          studio_path path) {
    char text[2048];
    snprintf(text, sizeof text, "#version %s\n%s%s", s->gl.api == HEADLESS_GLES ? "300 es" : "330",
             path == BY_GN_SHADOW ? "#define FORWARD\n" : "", body);
    const char *source = path == BY_GN_SHADOW ? gn_glsl(s->contexts[path], text) : text;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint studio_program(const studio *s, const char *vertex, const char *fragment, studio_path path) {
    GLuint program = glCreateProgram();
    attach_shader(s, program, GL_VERTEX_SHADER, vertex, BY_MASK);
    attach_shader(s, program, GL_FRAGMENT_SHADER, fragment, path);
    glLinkProgram(program);
    return program;
}

void studio_set_quality(studio *s, gn_quality quality) {
    s->mesh_count = 0;
    for (studio_path path = 0; path < PATHS; path++) {
        gn_destroy(s->contexts[path]);
        s->contexts[path] = gn_create(&(gn_desc){.quality = quality, .load = headless_load});
        if (!s->programs[path])
            s->programs[path] = studio_program(s, GLSL_studio_vert, GLSL_studio_frag, path);
    }
    assert_int_equal(gn_attach(s->contexts[BY_GN_SHADOW], s->programs[BY_GN_SHADOW]), GN_OK);
}

void studio_resize(studio *s, int width, int height) {
    assert_true(width <= MOST_WIDTH && height <= MOST_HEIGHT);
    if (width == s->width && height == s->height) return;
    s->width = width;
    s->height = height;
    for (int depth = 0; depth < 2; depth++) {
        glBindRenderbuffer(GL_RENDERBUFFER, s->renderbuffers[depth]);
        glRenderbufferStorage(GL_RENDERBUFFER, depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width,
                              height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, s->renderbuffers[depth]);
    }
    glViewport(0, 0, width, height);
}

static int open_studio(void **state, headless_api api) {
    studio *s = *state = calloc(1, sizeof *s);
    if (!s || headless_open(&s->gl, api)) return -1;
    studio_set_quality(s, GN_QUALITY_MEDIUM);
    glGenFramebuffers(1, &s->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
    glGenRenderbuffers(2, s->renderbuffers);
    glPixelStorei(GL_PACK_ROW_LENGTH, MOST_WIDTH);
    glEnable(GL_DEPTH_TEST);
    glGenVertexArrays(1, &s->vertex_array);
    glBindVertexArray(s->vertex_array);
    glGenBuffers(1, &s->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, s->buffer);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(float4), NULL);
    return 0;
}

int studio_open_gl(void **state) {
    return open_studio(state, HEADLESS_GL);
}

int studio_open_gles(void **state) {
    return open_studio(state, HEADLESS_GLES);
}

int studio_close(void **state) {
    studio *s = *state;
    for (studio_path path = 0; path < PATHS; path++) gn_destroy(s->contexts[path]);
    headless_close(&s->gl);
    free(s);
    return 0;
}

void studio_empty(studio *s) {
    s->caster_count = s->triangle_count = 0;
}

studio *studio_clear(void **state, studio_path path) {
    studio *s = *state;
    while (s->mesh_count) gn_mesh_destroy(s->gn, s->meshes[--s->mesh_count]);
    studio_empty(s);
    studio_resize(s, SIDE, SIDE);
    s->light_count = 0;
    s->origin = (vec3){0, 0, 0};
    s->shadow_distance = 0;
    s->path = path;
    s->gn = s->contexts[path];
    s->clip = 0;
    s->screen = (gn_screen){0};
    studio_look(s, (vec3){1, 7, 6}, (vec3){0, 0, 0}, 100);
    studio_add(s, plate(-9, 9, -9, 9, 0), NULL, (gn_caster){0});
    return s;
}

void studio_aim(studio *s, vec3 eye, vec3 target) {
    vec3 back = v3_unit(v3_sub(eye, target));
    vec3 right = back.x || back.z ? v3_unit(v3_cross((vec3){0, 1, 0}, back)) : (vec3){1, 0, 0};
    mat4 exact = {{plane_through(eye, right),
                   plane_through(eye, v3_cross(back, right)),
                   plane_through(eye, back),
                   {0, 0, 0, 1}}};
    float4 columns[4];
    m4_store_columns(&exact, columns);
    s->view = m4_from(&columns->x, false); // rounded as gnomon will get it
}

void studio_lens(studio *s, double zoom, double near_distance, double far_distance) {
    double beyond = 2 * near_distance / (far_distance - near_distance);
    s->projection = (mat4){{{zoom * s->height / s->width, 0, 0, 0},
                            {0, zoom, 0, 0},
                            {0, 0, -1 - beyond, -near_distance * (2 + beyond)},
                            {0, 0, -1, 0}}};
}

void studio_ortho(studio *s, double half_height, double near_distance, double far_distance) {
    double depth = far_distance - near_distance;
    s->projection =
        scaled_and_moved((vec3){s->height / (half_height * s->width), 1 / half_height, -2 / depth},
                         (vec3){0, 0, -(far_distance + near_distance) / depth});
}

void studio_look(studio *s, vec3 eye, vec3 target, double far_distance) {
    studio_aim(s, eye, target);
    studio_lens(s, 2, 0.1, far_distance);
}

void studio_look_down(studio *s, double half_width) {
    studio_aim(s, (vec3){0, 10, 0}, (vec3){0, 0, 0});
    studio_ortho(s, half_width, 0, 20);
}

void studio_light(studio *s, gn_light light) {
    assert_true(s->light_count < MOST_LIGHTS);
    static uint32_t serial;
    light.id = ++serial; // so that it keeps no maps from the last scene
    s->lights[s->light_count++] = light;
}

gn_light light_of_type(gn_light_type type, gn_technique technique, float size) {
    return (gn_light){.type = type,
                      .technique = technique,
                      .position = {-2.5f, 6, -1.5f},
                      .direction = {2.5f, -6, 1.5f},
                      .size = type == GN_SUN ? size / 7 : size,
                      .cone = 0.9f};
}

void studio_add_triangles(studio *s, const soup *mesh, const mat4 *to_world, gn_caster look) {
    vec3 transmit = v3_from(look.transmit);
    for (int i = 0; i < mesh->count; i += 3) {
        assert_true(s->triangle_count < MOST_TRIANGLES);
        triangle *added = &s->triangles[s->triangle_count++];
        *added = (triangle){.transmit = transmit,
                            .layers = look.layers,
                            .drawn = look.role != GN_CAST_ONLY && v3_length(transmit) == 0,
                            .casts = look.role != GN_RECEIVE_ONLY};
        for (int k = 0; k < 3; k++) {
            vec3 corner = v3_from(mesh->corners[i + k]);
            added->corners[k] = to_world ? m4_project(to_world, corner) : corner;
        }
    }
}

gn_mesh studio_mesh(studio *s, gn_mesh_desc desc) {
    assert_true(s->mesh_count < MOST_CASTERS);
    return s->meshes[s->mesh_count++] = gn_mesh_create(s->gn, &desc);
}

gn_mesh_desc soup_desc(const soup *mesh) {
    return (gn_mesh_desc){.positions.data = mesh->corners, .vertex_count = mesh->count};
}

gn_caster *studio_add_caster(studio *s, gn_mesh_desc desc, const mat4 *to_world, gn_caster look) {
    assert_true(s->caster_count < MOST_CASTERS);
    if (!look.mesh.id && !look.custom) look.mesh = studio_mesh(s, desc);
    if (to_world) {
        m4_store_columns(to_world, s->transforms[s->caster_count]);
        look.transform = &s->transforms[s->caster_count]->x;
    }
    s->casters[s->caster_count] = look;
    return &s->casters[s->caster_count++];
}

gn_caster *studio_add(studio *s, soup mesh, const mat4 *to_world, gn_caster look) {
    studio_add_triangles(s, &mesh, to_world, look);
    return studio_add_caster(s, soup_desc(&mesh), to_world, look);
}

static void draw_triangles(const studio *s) {
    static float4 corners[3 * MOST_TRIANGLES];
    mat4 to_world = m4_inverse(&s->view);
    vec3 eye = m4_project(&to_world, (vec3){0, 0, 0});
    float4 anchor = f4_from(eye, 1);
    eye = v3_from(&anchor.x);
    int count = 0;
    for (int i = 0; i < 3 * s->triangle_count; i++)
        if (s->triangles[i / 3].drawn)
            corners[count++] = f4_from(v3_sub(s->triangles[i / 3].corners[i % 3], eye), 1);
    mat4 to_clip = m4_multiply(&s->projection, &s->view), from_eye = m4_translation(eye);
    to_clip = m4_multiply(&to_clip, &from_eye);
    float4 columns[4];
    m4_store_columns(&to_clip, columns);
    GLuint program = s->programs[s->path];
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, &columns->x);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, &anchor.x);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *corners, corners, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, count);
}

gn_frame studio_frame(const studio *s) {
    static float4 view[4], projection[4];
    m4_store_columns(&s->view, view);
    m4_store_columns(&s->projection, projection);
    return (gn_frame){.view = &view->x,
                      .projection = &projection->x,
                      .clip = s->clip,
                      .lights = s->lights,
                      .light_count = s->light_count,
                      .casters = s->casters,
                      .caster_count = s->caster_count,
                      .shadow_distance = s->shadow_distance,
                      .origin = {s->origin.x, s->origin.y, s->origin.z}};
}

void studio_render(studio *s) {
    gn_frame frame = studio_frame(s);
    assert_int_equal(gn_render(s->gn, &frame), GN_OK);
}

void studio_paint(studio *s) {
    bool reversed = s->clip & GN_REVERSED_Z;
    glClearBufferfv(GL_COLOR, 0, (float[4]){1, 1, 1, 1});
    glClearBufferfv(GL_DEPTH, 0, &(float){reversed ? 0 : 1});
    glDepthFunc(reversed ? GL_GREATER : GL_LESS);
    draw_triangles(s);
}

void studio_draw(studio *s) {
    studio_render(s);
    studio_paint(s);
}

void studio_read(studio *s) {
    glReadPixels(0, 0, s->width, s->height, GL_RGBA, GL_UNSIGNED_BYTE, s->pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void studio_shoot(studio *s) {
    studio_draw(s);
    if (s->path == BY_MASK) assert_int_equal(gn_darken(s->gn, &s->screen), GN_OK);
    studio_read(s);
}

vec2 studio_place_of(const studio *s, vec3 point) {
    vec3 at = m4_project(&s->projection, m4_project(&s->view, point));
    return (vec2){(at.x + 1) / 2 * s->width, (at.y + 1) / 2 * s->height};
}

vec3 studio_shade_at(const studio *s, vec3 point) {
    vec2 at = studio_place_of(s, point);
    assert_true(at.x >= 0 && at.y >= 0 && at.x < s->width && at.y < s->height);
    const uint8_t *pixel = s->pixels[(int)at.y][(int)at.x];
    return (vec3){pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0};
}

void studio_check_shade(const studio *s, vec3 point, vec3 expected, double tolerance,
                        const char *file, int line) {
    vec3 shade = studio_shade_at(s, point), error = v3_abs(v3_sub(shade, expected));
    if (greater(error.x, greater(error.y, error.z)) <= tolerance) return;
    fail_msg("%s:%d: light type %d, technique %d, path %d: (%g, %g, %g) has %.3f %.3f %.3f, not "
             "%.3f %.3f %.3f",
             file, line, s->lights->type, s->lights->technique, s->path, point.x, point.y, point.z,
             shade.x, shade.y, shade.z, expected.x, expected.y, expected.z);
}
