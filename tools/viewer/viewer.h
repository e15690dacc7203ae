// The live viewer: what its files share.
#pragma once

#include "cli/cli.h"
#include "render/gl.h"
#include <cglm/cglm.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// ---- navigate.c: the user's camera and lights, in the pose's space ----

typedef struct user_camera {
    bool in_use; // until the user moves it, the scene's own camera is followed
    bool flying; // it turns about itself, not about the point that it looks at
    scene_camera lens;
    vec3 eye, first_eye;
    float yaw, pitch;
    float distance; // to the point that it looks at; 0: not measured yet
} user_camera;

typedef struct light_edit {
    bool moved, resized;
    scene_posed_light light;
} light_edit;

// ---- truth.c: the ray-traced pass, made in the background ----

typedef struct truth_job truth_job;

typedef struct traced_truth {
    truth_job *job; // or NULL
    gl_target picture;
    unsigned revision; // of the view that the picture shows
    bool complete;     // it is not just the quick preview
} traced_truth;

// ---- The viewer ----

enum { SPLIT_OFF = -1, SPLIT_TRUTH = GN_VOLUME + 1 }; // between them, a gn_technique

typedef enum drag_kind {
    DRAG_NONE,
    DRAG_TURN,
    DRAG_PAN,
    DRAG_LIGHT,
    DRAG_TIME,
    DRAG_SPLIT
} drag_kind;

typedef struct file_stamp {
    int64_t seconds, nanoseconds, size;
} file_stamp;

typedef struct painter painter;

typedef struct viewer {
    GLFWwindow *window;
    painter *painter;
    cli_options options; // its settings and quality are the current ones
    float scale;         // pixels to one unit of the overlay

    char *path;    // NULL: the built-in scene
    char *dropped; // a file to open next, or NULL
    file_stamp loaded, seen;
    cli_scene scene;
    renderer *renderer;

    // What is drawn: the scene's pose, with the user's camera and lights.
    scene_pose shown;
    scene_posed_camera shown_camera;
    int scene_camera; // an index into the pose's cameras
    user_camera camera;
    light_edit *edits; // one a light
    int light;         // the selected one
    double time;
    bool playing;

    int split;
    float split_at; // 0 to 1
    traced_truth truth;

    unsigned revision; // changes with anything that the truth depends on
    bool stale;        // the window needs drawing
    bool overlay_hidden, screenshot_wanted;
    drag_kind drag;
    vec2 cursor; // in pixels, from the top left
    scene_error notice;

    render_profile summed, stages; // over the frames since the last update; and their means
    int summed_frames;
    double summed_since;
    render_counts counts;
} viewer;

// window.c
void viewer_notice(viewer *v, const char *format, ...) G_GNUC_PRINTF(2, 3);
// The pose, the camera or a light has changed.
void viewer_changed(viewer *v);

// document.c
// On failure the old scene stays. path may be v->path.
bool document_open(viewer *v, const char *path, scene_error *error);
void document_close(viewer *v);
// As document_open, with a notice of how it went.
void document_load(viewer *v, const char *path);
// Opens a dropped file, or reloads one that has changed and then rested since the last call.
void document_watch(viewer *v);
void document_set_quality(viewer *v, gn_quality quality);
double document_duration(const viewer *v);
// Brings v->shown up to date.
void document_pose(viewer *v);

// navigate.c
void camera_apply(const user_camera *camera, scene_posed_camera *posed);
// Mouse movements are in pixels.
void camera_turn(viewer *v, const vec2 moved);
void camera_pan(viewer *v, const vec2 moved);
void camera_zoom(viewer *v, float notches);
// way is right, up and forward, in seconds of travel.
void camera_fly(viewer *v, vec3 way);
void light_drag(viewer *v, const vec2 moved);
void light_resize(viewer *v, int steps);
// Where the selected light's handle is, in pixels. False: it is behind the camera.
bool light_handle(viewer *v, vec2 pixel);

// controls.c
typedef struct control {
    int key;
    const char *key_name, *label;
    void (*change)(viewer *v, int step);
    void (*describe)(const viewer *v, GString *value); // or NULL
} control;

extern const control controls[];
extern const int control_count;
const char *split_name(int split);

// input.c
void input_attach(viewer *v);
// Flies while keys are held. Returns whether any is.
bool input_fly(viewer *v, float seconds);

// truth.c
// Collects a finished trace, and starts the next if the picture is out of date.
void truth_update(viewer *v);
// From 0 to 1.
double truth_progress(const viewer *v);
// Waits for the trace in progress.
void truth_free(traced_truth *truth);

// overlay.c
void overlay_draw(viewer *v);
// The control under the cursor, or NULL.
const control *overlay_control_at(const viewer *v);
// The share of the clip that the cursor's column stands for. Returns whether it is on the bar.
bool overlay_timeline_at(const viewer *v, float *share);

// painter.c: flat boxes and text, in units of the overlay from the top left. Colours are
// 0xRRGGBBAA.
enum { PAINTER_LINE = 18 };
painter *painter_create(scene_error *error);
void painter_free(painter *p);
void painter_begin(painter *p, int width, int height, float scale);
void painter_box(painter *p, float x, float y, float width, float height, uint32_t color);
// Cuts off what is wider than room.
void painter_text(painter *p, float x, float y, float room, const char *text, uint32_t color);
float painter_measure(const painter *p, const char *text);
void painter_end(painter *p);
