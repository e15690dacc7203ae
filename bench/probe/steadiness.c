// How much the visibility at fixed points of a still scene changes as the camera moves.
#include "host.h"
#include "tables.h"

#include "render/render.h"
#include "scene/builtin/builtin.h"
#include "scene/text.h"
#include <probe_glsl.h>
#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, COLUMNS = 320, ROWS = 180, POINTS = COLUMNS * ROWS };
enum { FRAMES = 45, SETTLING_FRAMES = 3 }; // a second and a half
#define MEAN_GOAL 0.005
#define WORST_GOAL 0.02

// In all, with the scene's own camera half way.
typedef struct motion {
    const char *name;
    float walk; // forwards, and half as far to the right, in mean distances of the points
    float turn; // degrees
    float zoom; // doublings
} motion;

static const motion motions[] = {
    {"walk", .walk = 0.25f}, {"turn", .turn = 45}, {"zoom", .zoom = 1}};

typedef struct trial {
    host *h;
    const scene_posed_camera *camera;
    gl_target points, visibility;
    GLuint program;
    float distance; // the points' geometric mean
} trial;

static void add_opaque_casters(host *h, const scene_pose *pose) {
    for (int i = 0; i < pose->instance_count; i++) {
        const scene_primitive *part = &pose->scene->primitives[pose->instances[i].primitive];
        const scene_material *material = &pose->scene->materials[part->material];
        if (material->alpha_mode != SCENE_OPAQUE || material->transmission > 0) continue;
        vec3 *positions = g_new(vec3, (size_t)part->vertex_count);
        scene_pose_vertices(pose, i, *positions, NULL);
        const gn_mesh mesh = host_add_mesh(h, &(gn_mesh_desc){.positions.data = positions,
                                                              .vertex_count = part->vertex_count,
                                                              .indices.data = part->indices,
                                                              .index_count = part->index_count});
        host_add_caster(h, (gn_caster){.mesh = mesh}, GLM_MAT4_IDENTITY);
        g_free(positions);
    }
}

// `progress` runs from -0.5 to 0.5.
static void move_camera(const trial *t, const motion *move, float progress) {
    mat4 to_world, turn;
    memcpy(t->h->view, t->camera->view, sizeof(mat4));
    glm_mat4_inv(t->h->view, to_world);
    vec3 step = {0.5f, 0, -1};
    glm_mat4_mulv3(to_world, step, 0, step);
    step[1] = 0;
    glm_vec3_scale_as(step, move->walk * t->distance * progress, step);
    glm_vec3_add(to_world[3], step, to_world[3]);
    glm_rotate_atm(turn, to_world[3], glm_rad(move->turn * progress), GLM_YUP);
    glm_mat4_mul(turn, to_world, to_world);
    glm_mat4_inv(to_world, t->h->view);

    scene_camera_projection(&t->camera->camera, (float)WIDTH / HEIGHT, *t->h->projection);
    for (int axis = 0; axis < 2; axis++)
        t->h->projection[axis][axis] *= exp2f(move->zoom * progress);
}

static void bind_float_target(gl_target *target, int width, int height, int color_count) {
    const bool made = target->framebuffer;
    gl_target_bind(target, width, height, color_count, true);
    for (int i = 0; !made && i < color_count; i++) {
        gl_texture_bind(0, target->colors[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    }
}

static vec4 *read_grid(void) {
    vec4 *grid = g_new0(vec4, POINTS);
    glReadPixels(0, 0, COLUMNS, ROWS, GL_RGBA, GL_FLOAT, grid);
    return grid;
}

static void choose_points(trial *t) {
    move_camera(t, motions, 0);
    bind_float_target(&t->points, COLUMNS, ROWS, 2);
    host_draw_surfaces(t->h);
    vec4 *points = read_grid();
    double sum = 0, count = 0;
    for (int i = 0; i < POINTS; i++) {
        if (points[i][3] == 0) continue;
        sum += logf(glm_vec3_distance(points[i], (float *)t->camera->position));
        count++;
    }
    g_free(points);
    if (count == 0) host_fail("the camera sees no opaque surface");
    t->distance = (float)exp(sum / count);
}

// The mask is not read, but its depth steers the maps as in any host.
static vec4 *visibility_now(trial *t) {
    host *h = t->h;
    bind_float_target(&h->target, WIDTH, HEIGHT, 1);
    host_draw_surfaces(h);
    host_render_shadows(h);
    gn_mask(h->gn, &(gn_screen){.depth_texture = h->target.depth});

    bind_float_target(&t->visibility, COLUMNS, ROWS, 1);
    host_use_program(h, t->program);
    const char *names[] = {"points", "normals", "seen"};
    const GLuint textures[] = {t->points.colors[0], t->points.colors[1], h->target.colors[0]};
    for (int unit = 0; unit < (int)G_N_ELEMENTS(names); unit++) {
        gl_texture_bind(unit, textures[unit]);
        glUniform1i(glGetUniformLocation(t->program, names[unit]), unit);
    }
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return read_grid();
}

// Over the points that both frames see.
static double rms_change(vec4 *before, vec4 *now) {
    double sum = 0, count = 0;
    for (int i = 0; i < POINTS; i++) {
        if (before[i][3] == 0 || now[i][3] == 0) continue;
        sum += glm_pow2(now[i][0] - before[i][0]);
        count++;
    }
    if (count == 0) host_fail("the moving camera lost sight of every point");
    return sqrt(sum / count);
}

static void print_motion(trial *t, const motion *move) {
    double mean = 0, worst = 0;
    vec4 *before = NULL;
    for (int frame = -SETTLING_FRAMES; frame < FRAMES; frame++) {
        move_camera(t, move, (float)frame / FRAMES - 0.5f);
        vec4 *now = visibility_now(t);
        const double change = frame < 0 ? 0 : rms_change(before, now);
        mean += change / FRAMES;
        worst = fmax(worst, change);
        g_free(before);
        before = now;
    }
    g_free(before);
    printf(" %.4f%s, %.4f%s |", mean, verdict(mean, MEAN_GOAL), worst, verdict(worst, WORST_GOAL));
}

static void print_scene(const char *name, scene_model *scene) {
    scene_error error;
    if (!scene_stage(scene, &(scene_staging){0}, &error)) host_fail(error.text);
    scene_pose *pose = scene_pose_create(scene);
    printf("| %s |", name);
    for (size_t i = 0; i < G_N_ELEMENTS(motions); i++) {
        trial t = {.h = host_create((gn_desc){0}, WIDTH, HEIGHT), .camera = pose->camera};
        const gn_light light = render_describe_light(pose->lights, &(render_settings){0});
        g_array_append_val(t.h->lights, light);
        add_opaque_casters(t.h, pose);
        t.program = host_program(t.h, glsl_points_vert, glsl_points_frag, true);
        choose_points(&t);
        print_motion(&t, &motions[i]);
        glDeleteProgram(t.program);
        gl_target_free(&t.points);
        gl_target_free(&t.visibility);
        host_free(t.h);
    }
    puts("");
    scene_pose_free(pose);
    scene_free(scene);
}

void print_steadiness(char **paths, int count) {
    printf("| rms change: mean, worst frame |");
    for (size_t i = 0; i < G_N_ELEMENTS(motions); i++) printf(" %s |", motions[i].name);
    puts("\n| --- | --- | --- | --- |");
    print_scene("chapel", scene_builtin());
    for (int i = 0; i < count; i++) {
        scene_error error;
        scene_model *scene = scene_load(paths[i], &error);
        if (!scene) host_fail(error.text);
        char name[256], *file = g_path_get_basename(paths[i]);
        scene_clean_text(name, sizeof name, g_strdelimit(file, "|<", ' '));
        g_free(file);
        print_scene(name, scene);
    }
    printf("| goal |");
    for (size_t i = 0; i < G_N_ELEMENTS(motions); i++) printf(" %g, %g |", MEAN_GOAL, WORST_GOAL);
    puts("");
}
