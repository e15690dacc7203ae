// What the commands share.
#pragma once

#include "headless.h"
#include "render/bench.h"
#include <cJSON.h>
#include <glib.h>

enum { EXIT_USAGE = 2 };

// ---- options.c ----

typedef struct cli_options {
    const char *scene_path; // NULL: the built-in scene
    const char *output;     // or NULL
    const char *animation;  // or NULL
    const char *camera;     // or NULL
    double time, from, fps;
    bool has_time, has_from, has_technique, has_quality, json, no_stages;
    bool reference; // --technique reference
    gn_quality quality;
    headless_api api;
    render_settings settings;
    bool has_eye, has_target, has_sun;
    double eye[3], target[3];
    float sun[3];
} cli_options;

typedef struct cli_command {
    const char *name;
    const char *arguments; // as in the usage line
    const char *summary;
    const char *options;  // the long names of those that it takes, with a space around each
    const char *suffix;   // that -o must end in
    const char *examples; // whole lines
    int (*run)(const cli_options *options); // returns the exit status
} cli_command;

// argv[0] is the command's name. Returns the exit status.
int cli_run(const cli_command *command, int argc, char **argv);

// ---- session.c ----

// Prints one line on stderr, cleaned for a terminal. Returns EXIT_FAILURE.
int cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Shows on stderr how far a long job is, from 0 to 1. It is silent about a quick one.
void cli_progress(const char *label, double done);

// A scene, staged and posed at the start of what the options ask to play.
typedef struct cli_scene {
    scene_model *model;
    scene_pose *pose;
    timeline line; // from --from, or else just --time
} cli_scene;

// The scene as the file has it, or the built-in one if path is NULL.
scene_model *cli_load(const char *path, scene_error *error);
// Prints its warnings. On failure there is nothing to close.
bool cli_scene_open(cli_scene *scene, const cli_options *options, scene_error *error);
void cli_scene_close(cli_scene *scene);
// 0 if there is no clip.
double cli_clip_duration(const cli_scene *scene);
// What to time: the whole clip, or one second of a still scene, unless the options say otherwise.
timeline cli_bench_timeline(const cli_scene *scene, const cli_options *options);

// A shallow copy, with only the lights that settings ask for.
scene_pose cli_chosen_lights(const scene_pose *pose, const render_settings *settings);
// Ray-traces the shadow pass that settings ask for, showing progress. Free it with g_free.
uint8_t *cli_trace(const scene_pose *pose, const render_settings *settings, scene_error *error);

// Opens the scene and, unless it is to be traced, a headless context, and runs a job with them.
// Returns the exit status.
typedef bool (*cli_job)(const cli_options *options, cli_scene *scene, scene_error *error);
int cli_run_headless(const cli_options *options, cli_job job);

// ---- output.c ----

// Fails early if path cannot be written.
bool cli_check_output(const char *path, scene_error *error);
// Writes all of it or, whatever happens, leaves the old file.
bool cli_write_file(const char *path, const void *data, size_t size, scene_error *error);
// rgba has its top row first. Returns NULL on failure.
GBytes *cli_encode_png(const uint8_t *rgba, int width, int height, scene_error *error);
bool cli_write_png(const char *path, const uint8_t *rgba, int width, int height,
                   scene_error *error);

// Adds a number, rounded to five decimals.
void cli_add_figure(cJSON *object, const char *name, double value);
void cli_print_json(const cJSON *report);

// ---- One file each ----

extern const cli_command render_command, bench_command, view_command, compare_command, info_command;
