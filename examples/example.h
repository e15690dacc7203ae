// What the examples share, none of it about shadows: a scene of boxes, and a way to measure.
//
// With no argument an example runs until its window is closed. Given a path, it plays two seconds
// with shadows and two without, saves the first and last picture of each as PATH-*.ppm, and prints
// what the shadows cost.
#pragma once
#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>
#include <epoxy/gl.h>
#include <gnomon.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

enum { WIDTH = 960, HEIGHT = 540, BOXES = 13, MEASURED_FRAMES = 61 };

// ---- The scene ----

static const float cube_corners[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                     -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
static const uint32_t cube_indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                        2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
static const gn_light sun = {.direction = {0.6f, -1, 0.5f}, .size = 0.03f};
static const float sky[4] = {0.55f, 0.7f, 0.9f, 1};

typedef struct box {
    mat4 to_world;
    vec4 colour;
} box;

static inline box make_box(vec3 centre, vec3 half_size, float turn, vec3 colour) {
    box made = {.colour = {colour[0], colour[1], colour[2], 1}};
    glm_translate_make(made.to_world, centre);
    glm_rotate(made.to_world, turn, (vec3){0.3f, 1, 0.2f});
    glm_scale(made.to_world, half_size);
    return made;
}

// A ground, a gate, a crate that swings across, and a row of hopping cubes.
static inline void pose_boxes(float seconds, box boxes[BOXES]) {
    vec3 stone = {0.8f, 0.78f, 0.74f}, crate = {-2.5f * cosf(seconds * GLM_PI_2f), 1.6f, 1};
    boxes[0] = make_box((vec3){0, -0.1f, 0}, (vec3){7, 0.1f, 5}, 0, (vec3){0.85f, 0.8f, 0.65f});
    boxes[1] = make_box((vec3){-1.8f, 1.4f, -2.5f}, (vec3){0.3f, 1.4f, 0.3f}, 0, stone);
    boxes[2] = make_box((vec3){1.8f, 1.4f, -2.5f}, (vec3){0.3f, 1.4f, 0.3f}, 0, stone);
    boxes[3] = make_box((vec3){0, 3, -2.5f}, (vec3){2.5f, 0.2f, 0.4f}, 0, stone);
    boxes[4] = make_box(crate, (vec3){0.5f, 0.5f, 0.5f}, seconds, (vec3){1.3f, 0.45f, 0.2f});
    for (int i = 5; i < BOXES; i++) {
        vec3 centre = {(float)i - 8.5f, 0.2f + 0.5f * fabsf(sinf(2 * seconds + (float)i)), 3.3f};
        boxes[i] = make_box(centre, (vec3){0.15f, 0.15f, 0.15f}, seconds, (vec3){0.2f, 0.6f, 0.8f});
    }
}

static inline void aim_camera(int width, int height, mat4 view, mat4 projection) {
    glm_lookat((vec3){0, 5, 9}, (vec3){0, 0.5f, 0}, GLM_YUP, view);
    glm_perspective(GLM_PI_4f, (float)width / (float)height, 0.1f, 100, projection);
}

// ---- Drawing it ----

#define BOX_VERTEX_SHADER                                                                          \
    "#version 330 core\n"                                                                          \
    "layout(location = 0) in vec3 corner;\n"                                                       \
    "uniform mat4 view_projection, to_world;\n"                                                    \
    "out vec3 position;\n"                                                                         \
    "void main() {\n"                                                                              \
    "    position = (to_world * vec4(corner, 1)).xyz;\n"                                           \
    "    gl_Position = view_projection * vec4(position, 1);\n"                                     \
    "}\n"

// SHADOW is an expression for the sunlight's RGB visibility.
#define BOX_FRAGMENT_SHADER(SHADOW)                                                                \
    "#version 330 core\n"                                                                          \
    "uniform vec4 colour;\n"                                                                       \
    "in vec3 position;\n"                                                                          \
    "out vec4 lit;\n"                                                                              \
    "void main() {\n"                                                                              \
    "    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));\n"                        \
    "    float sun = 0.8 * max(dot(normal, normalize(vec3(-0.6, 1, -0.5))), 0.0);\n"               \
    "    lit = vec4(colour.rgb * (vec3(0.36, 0.4, 0.5) + sun * " SHADOW "), 1);\n"                 \
    "}\n"

static inline void require(bool condition, const char *failure) {
    if (condition) return;
    fprintf(stderr, "%s\n", failure);
    exit(1);
}

static inline GLuint link_program(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    GLint ok = 0;
    char log[1024] = "";
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, i ? &fragment : &vertex, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        require(ok, log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

// Leaves its vertex array bound.
static inline void upload_cube(void) {
    GLuint vertex_array, buffers[2];
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof cube_corners, cube_corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof cube_indices, cube_indices, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
}

// Clears first.
static inline void draw_boxes(GLuint program, mat4 view, mat4 projection, box boxes[BOXES]) {
    mat4 view_projection;
    glm_mat4_mul(projection, view, view_projection);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(sky[0], sky[1], sky[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, 0, view_projection[0]);
    for (int i = 0; i < BOXES; i++) {
        glUniformMatrix4fv(glGetUniformLocation(program, "to_world"), 1, 0, boxes[i].to_world[0]);
        glUniform4fv(glGetUniformLocation(program, "colour"), 1, boxes[i].colour);
        glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL);
    }
}

// ---- Time, and measuring ----

typedef struct playback {
    const char *path; // NULL: not measuring
    bool shadows, done;
    float seconds;
    int frame;
    double started, frame_ms[2][MEASURED_FRAMES];
} playback;

static inline double now_ms(void) {
    struct timeval time;
    gettimeofday(&time, NULL);
    return 1e3 * (double)time.tv_sec + 1e-3 * (double)time.tv_usec;
}

static inline playback start_playback(int argc, char **argv) {
    return (playback){.path = argc > 1 ? argv[1] : NULL, .shadows = true, .started = now_ms()};
}

static inline void begin_frame(playback *play) {
    if (play->path) play->started = now_ms();
    play->seconds = play->path ? (float)(play->frame % MEASURED_FRAMES) / 30
                               : (float)((now_ms() - play->started) / 1e3);
}

static inline void save_picture(const playback *play, const char *moment) {
    static uint8_t rows[HEIGHT][3 * WIDTH];
    char path[4096];
    snprintf(path, sizeof path, "%s-%s-%s.ppm", play->path, moment,
             play->shadows ? "shadows" : "plain");
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = fopen(path, "wb");
    require(file, "the picture cannot be saved there");
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--) fwrite(rows[y], 1, sizeof rows[y], file);
    fclose(file);
}

static inline int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double median_ms(double times[MEASURED_FRAMES]) {
    qsort(times, MEASURED_FRAMES, sizeof *times, compare_times);
    return times[MEASURED_FRAMES / 2];
}

// Before the swap.
static inline void end_frame(playback *play) {
    if (!play->path || play->done) return;
    int step = play->frame++ % MEASURED_FRAMES;
    glFinish();
    play->frame_ms[play->shadows][step] = now_ms() - play->started;
    require(glGetError() == GL_NO_ERROR, "GL reported an error");
    if (step == 0 || step == MEASURED_FRAMES - 1) save_picture(play, step ? "last" : "first");
    play->shadows = play->frame < MEASURED_FRAMES;
    play->done = play->frame == 2 * MEASURED_FRAMES;
    if (!play->done) return;
    double with = median_ms(play->frame_ms[1]), without = median_ms(play->frame_ms[0]);
    printf("shadows: %.2f ms of a %.2f ms frame, at %d x %d on %s\n", with - without, with, WIDTH,
           HEIGHT, (const char *)glGetString(GL_RENDERER));
}
