#include "host.h"

#include "host_glsl.h"
#define EGL_NO_X11
#include <EGL/egl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float cube_corners[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                     -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
static const uint32_t cube_indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                        2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
const gn_mesh_desc cube_desc = {.positions.data = cube_corners,
                                .vertex_count = 8,
                                .indices.data = cube_indices,
                                .index_count = 36};

static void *counting_alloc(void *user, void *old, size_t size) {
    host *h = user;
    if (!size) {
        h->live_blocks--;
        free(old);
        return NULL;
    }
    if (++h->allocations == h->failing_allocation) return NULL;
    h->live_blocks += !old;
    return realloc(old, size);
}

static void keep_message(void *user, gn_result code, const char *text) {
    (void)code;
    host *h = user;
    snprintf(h->message, sizeof h->message, "%s", text);
}

gn_desc host_desc(host *h, gn_desc desc) {
    desc.alloc = counting_alloc;
    desc.log = keep_message;
    desc.user = h;
    return desc;
}

bool host_upload_cube(host *h) {
    h->cube = gn_mesh_create(h->gn, &cube_desc);
    for (int i = 0; i < h->frame.caster_count; i++) h->casters[i].mesh = h->cube;
    return h->cube.id;
}

void host_restart(host *h, gn_desc desc) {
    gn_destroy(h->gn);
    desc = host_desc(h, desc);
    h->gn = gn_create(&desc);
    if (!h->gn || !host_upload_cube(h)) fail_msg("%s", h->message);
}

static GLuint box_program(const host *h, const char *fragment) {
    char vertex[1024];
    snprintf(vertex, sizeof vertex, "%s%s", version_line(h), glsl_box_vert);
    return link_program(vertex, fragment);
}

static void make_objects(host *h) {
    GLuint buffers[3];
    glGenVertexArrays(1, &h->vertex_array);
    glBindVertexArray(h->vertex_array);
    glGenBuffers(3, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof cube_indices, cube_indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof cube_corners, cube_corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, h->instances = buffers[2]);
    for (GLuint i = 0; i < 5; i++) glEnableVertexAttribArray(i);
    for (GLuint i = 0; i < 4; i++) {
        glVertexAttribPointer(1 + i, 4, GL_FLOAT, GL_FALSE, sizeof(mat4),
                              (void *)(i * sizeof(vec4)));
        glVertexAttribDivisor(1 + i, 1);
    }
    h->plain_program = box_program(h, box_fragment_source(h, "highp", "vec4(paint, 1.0)"));
    h->canvas = make_target((target_desc){0});
}

void host_open_gl(host *h, headless_api api) {
    const char *problem = headless_open(&h->gl, api);
    if (problem) fail_msg("%s", problem);
    make_objects(h);
}

void host_close_gl(host *h) {
    headless_close(&h->gl);
    if (h->surface) eglDestroySurface(h->gl.display, h->surface);
    h->surface = NULL;
}

bool host_open_window(host *h, int depth_bits, int stencil_bits, int samples, bool compatibility) {
    bool es = h->gl.api == HEADLESS_GLES;
    // clang-format off
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8,
                             EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_DEPTH_SIZE, depth_bits, EGL_STENCIL_SIZE, stencil_bits,
                             EGL_SAMPLES, samples, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, es ? EGL_NONE : EGL_CONTEXT_MINOR_VERSION, 3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                            : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    // clang-format on
    EGLConfig config;
    EGLint count = 0;
    if (!eglChooseConfig(h->gl.display, wanted, &config, 1, &count) || !count) return false;
    gn_destroy(h->gn);
    h->gn = NULL;
    host_close_gl(h);
    h->surface = eglCreatePbufferSurface(
        h->gl.display, config, (EGLint[]){EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE});
    h->gl.context = eglCreateContext(h->gl.display, config, EGL_NO_CONTEXT, version);
    assert_true(eglMakeCurrent(h->gl.display, h->surface, h->surface, h->gl.context));
    make_objects(h);
    host_restart(h, (gn_desc){0});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return true;
}

static int set_up(void **state, headless_api api) {
    host *h = *state = calloc(1, sizeof *h);
    if (!h) return -1;
    host_open_gl(h, api);
    host_restart(h, (gn_desc){0});
    h->frame = (gn_frame){.view = h->view[0],
                          .projection = h->projection[0],
                          .lights = h->lights,
                          .light_count = 1,
                          .casters = h->casters};
    h->lights[0] = usual_light(GN_SUN);
    add_box(h, (vec3){0, -0.5f, 0}, (vec3){16, 1, 16});
    add_box(h, (vec3){-1, 0.75f, 0}, (vec3){1, 1.5f, 1});
    add_box(h, (vec3){1.5f, 1.5f, -1}, (vec3){1.5f, 0.2f, 1.5f});
    look(h, (vec3){2, 5, 6}, (vec3){0, 0.5f, 0}, 50, 0.5f, 100);
    return 0;
}

int host_setup_gl(void **state) {
    return set_up(state, HEADLESS_GL);
}

int host_setup_es(void **state) {
    return set_up(state, HEADLESS_GLES);
}

int host_teardown(void **state) {
    host *h = *state;
    gn_destroy(h->gn);
    GLenum error = glGetError();
    int leaked = h->live_blocks;
    if (error || leaked) print_error("GL error 0x%X; %d blocks leaked\n", error, leaked);
    host_close_gl(h);
    free(h);
    return error || leaked;
}

gn_caster *add_box(host *h, vec3 centre, vec3 size) {
    int index = h->frame.caster_count++;
    glm_translate_make(h->boxes[index], centre);
    glm_scale(h->boxes[index], (vec3){size[0] / 2, size[1] / 2, size[2] / 2});
    h->casters[index] = (gn_caster){.mesh = h->cube, .transform = h->boxes[index][0]};
    return &h->casters[index];
}

void look(host *h, vec3 eye, vec3 at, float fov_degrees, float near_plane, float far_plane) {
    glm_lookat(eye, at, GLM_YUP, h->view);
    glm_perspective(glm_rad(fov_degrees), (float)WIDTH / HEIGHT, near_plane, far_plane,
                    h->projection);
}

gn_light usual_light(gn_light_type type) {
    return (gn_light){
        .type = type, .position = {-2, 5, -3}, .direction = {0.4f, -1, 0.6f}, .cone = 1.2f};
}

static GLuint attach_image(GLenum attachment, GLenum format, const target_desc *desc) {
    GLuint name;
    if (desc->renderbuffers || desc->samples) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples, format, desc->width,
                                         desc->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
        return name;
    }
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, desc->width, desc->height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    return name;
}

target make_target(target_desc desc) {
    if (!desc.width) desc.width = WIDTH, desc.height = HEIGHT;
    GLenum depth = desc.depth_format ? desc.depth_format : GL_DEPTH_COMPONENT24;
    bool stencil = depth == GL_DEPTH24_STENCIL8 || depth == GL_DEPTH32F_STENCIL8;
    target made;
    glGenFramebuffers(1, &made.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
    made.colour = attach_image(GL_COLOR_ATTACHMENT0,
                               desc.colour_format ? desc.colour_format : GL_RGBA8, &desc);
    made.depth =
        attach_image(stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depth, &desc);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    glViewport(0, 0, desc.width, desc.height);
    return made;
}

GLuint link_program(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    GLint ok = 0;
    char log[2048] = "";
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, i ? &fragment : &vertex, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (!ok) fail_msg("%s", log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!ok) fail_msg("%s", log);
    return program;
}

const char *version_line(const host *h) {
    return h->gl.api == HEADLESS_GLES ? "#version 300 es\n" : "#version 330 core\n";
}

const char *box_fragment_source(const host *h, const char *precision, const char *colour) {
    static char source[2048];
    snprintf(source, sizeof source, "%sprecision %s float;\n#define COLOUR %s\n%s", version_line(h),
             precision, colour, glsl_box_frag);
    return source;
}

GLuint shadowed_program(host *h, const char *fragment) {
    const char *spliced = gn_glsl(h->gn, fragment);
    if (!spliced) fail_msg("%s", h->message);
    GLuint program = box_program(h, spliced);
    expect_ok(h, gn_attach(h->gn, program));
    return program;
}

GLuint colour_program(host *h, const char *colour) {
    const char *source = box_fragment_source(h, "highp", colour);
    return strstr(colour, "gn_") ? shadowed_program(h, source) : box_program(h, source);
}

void use_program(GLuint program, const float *view_projection, const vec3 paint) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                       view_projection);
    glUniform3fv(glGetUniformLocation(program, "paint"), 1, paint);
}

void draw_box_range(const host *h, int first, int count) {
    glBindVertexArray(h->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, h->instances);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(mat4), h->boxes[first],
                 GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL, count);
}

void draw_scene(host *h, GLuint program) {
    bool reversed = h->frame.clip & GN_REVERSED_Z;
    glClearColor(1, 1, 1, 1);
    glClearDepthf(reversed ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(reversed ? GL_GREATER : GL_LESS);
    mat4 view_projection;
    glm_mat4_mul(h->projection, h->view, view_projection);
    use_program(program, view_projection[0], GLM_VEC3_ONE);
    int seen = 0; // the boxes that only cast come last
    while (seen < h->frame.caster_count && h->casters[seen].role != GN_CAST_ONLY) seen++;
    draw_box_range(h, 0, seen);
}

void expect_ok(const host *h, gn_result result) {
    if (result != GN_OK) fail_msg("%s", h->message);
}

void draw_darkened(host *h, const gn_screen *screen) {
    draw_forward(h, h->plain_program);
    expect_ok(h, gn_darken(h->gn, screen));
    glFinish();
}

void draw_forward(host *h, GLuint program) {
    expect_ok(h, gn_render(h->gn, &h->frame));
    draw_scene(h, program);
    glFinish(); // so that what gnomon reads back arrives in the same frame every time
}
