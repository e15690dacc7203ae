// Opens the scene and the context that a command works on, and talks to the user.
#include "cli.h"

#include "reference/reference.h"
#include "render/clock.h"
#include "scene/builtin/builtin.h"
#include "scene/text.h"
#include <math.h>
#include <stdio.h>
#include <unistd.h>

int cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    scene_error clean;
    scene_vfail(&clean, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "gnomon: %s\n", clean.text);
    return EXIT_FAILURE;
}

// On a terminal, a bar that is redrawn and at last erased; in a log, a line now and then.
void cli_progress(const char *label, double done) {
    static const char bar[] = "##############################";
    static double next_ms;
    const bool terminal = isatty(STDERR_FILENO);
    const double now = clock_ms(CLOCK_MONOTONIC), pause = terminal ? 200 : 5000;
    const int width = (int)strlen(bar);
    if (done >= 1) {
        if (terminal) (void)fputs("\r\033[K", stderr);
        next_ms = 0;
    } else if (now >= next_ms) {
        if (next_ms > 0)
            (void)fprintf(stderr, "%s [%-*.*s] %2d%%%c", label, width, (int)(done * width), bar,
                          (int)(done * 100), terminal ? '\r' : '\n');
        next_ms = now + pause;
    }
}

scene_model *cli_load(const char *path, scene_error *error) {
    return path ? scene_load(path, error) : scene_builtin();
}

double cli_clip_duration(const cli_scene *scene) {
    return scene->line.clip == SCENE_NONE ? 0 : scene->model->clips[scene->line.clip].duration;
}

static bool stage(cli_scene *scene, const cli_options *o, scene_error *error) {
    const scene_staging staging = {.aspect = (float)o->settings.width / (float)o->settings.height,
                                   .clip = o->animation,
                                   .camera = o->camera,
                                   .eye = o->has_eye ? o->eye : NULL,
                                   .target = o->has_target ? o->target : NULL,
                                   .sun = o->has_sun ? o->sun : NULL};
    timeline *line = &scene->line;
    if (!scene_stage(scene->model, &staging, error)) return false;
    for (int i = 0; i < scene->model->warning_count; i++)
        (void)fprintf(stderr, "gnomon: warning: %s\n", scene->model->warnings[i]);
    line->clip = scene_find_clip(scene->model, o->animation, error); // staging has checked it
    line->fps = o->fps;
    line->from = o->has_from ? o->from : o->time;
    line->to = o->has_from && !o->has_time ? fmax(cli_clip_duration(scene), o->from) : o->time;

    scene->pose = scene_pose_create(scene->model);
    timeline_pose(line, 0, scene->pose);
    return o->settings.only_light <= scene->pose->light_count ||
           scene_fail(error, "there is no light %d: the scene's lights are 0 to %d",
                      o->settings.only_light - 1, scene->pose->light_count - 1);
}

bool cli_scene_open(cli_scene *scene, const cli_options *options, scene_error *error) {
    *scene = (cli_scene){.model = cli_load(options->scene_path, error)};
    if (scene->model && stage(scene, options, error)) return true;
    cli_scene_close(scene);
    return false;
}

void cli_scene_close(cli_scene *scene) {
    scene_pose_free(scene->pose);
    scene_free(scene->model);
    *scene = (cli_scene){0};
}

timeline cli_bench_timeline(const cli_scene *scene, const cli_options *options) {
    timeline line = {scene->line.clip, options->from, options->time, options->fps};
    if (!options->has_time)
        line.to = cli_clip_duration(scene) > line.from ? cli_clip_duration(scene) : line.from + 1;
    return line;
}

static void show_tracing(void *user, double done) {
    (void)user;
    cli_progress("tracing", done);
}

scene_pose cli_chosen_lights(const scene_pose *pose, const render_settings *settings) {
    scene_pose lit = *pose;
    if (settings->only_light) {
        lit.lights += settings->only_light - 1;
        lit.light_count = 1;
    }
    return lit;
}

uint8_t *cli_trace(const scene_pose *pose, const render_settings *settings, scene_error *error) {
    const scene_pose lit = cli_chosen_lights(pose, settings);
    return reference_trace(&lit, settings->width, settings->height, show_tracing, NULL, error);
}

int cli_run_headless(const cli_options *options, cli_job job) {
    scene_error error;
    cli_scene scene;
    headless gl = {0};
    if (!cli_scene_open(&scene, options, &error)) return cli_fail("%s", error.text);
    const char *no_gl = options->reference ? NULL : headless_open(&gl, options->api);
    const bool done = !no_gl && job(options, &scene, &error);
    headless_close(&gl);
    cli_scene_close(&scene);
    return done ? EXIT_SUCCESS : cli_fail("%s", no_gl ? no_gl : error.text);
}
