// Draws a posed scene with gnomon's shadows, in the current GL context.
//
//     renderer *r = renderer_create(pose, GN_QUALITY_MEDIUM, &error);
//     renderer_draw(r, pose, &(render_settings){.width = 1280, .height = 720}, &error);
//     uint8_t *rgba = renderer_read(r);
#pragma once

#include "scene/scene.h"
#include <gnomon.h>

typedef enum render_pass {
    RENDER_LIT,
    RENDER_SHADOW, // the light that arrives over the light that would without shadows; linear
    RENDER_DEPTH,
    RENDER_NORMAL,
    RENDER_ALBEDO,
    RENDER_MAPS,
    RENDER_CASCADES,
    RENDER_VOLUMES,
    RENDER_LAMBERT,   // for timing: white surfaces with shadows
    RENDER_UNSHADOWED // for timing: the same, with no call to gnomon
} render_pass;

typedef enum render_path { RENDER_MASK, RENDER_FORWARD } render_path; // gn_mask or gn_shadow()

// Zero is the default for all but the size.
typedef struct render_settings {
    int width, height;
    render_pass pass;
    render_path path;
    gn_technique technique;
    int only_light;  // 1 + an index into the pose's lights; 0: all
    float blur;      // pixels
    float strength;  // as gn_light.strength
    int supersample; // samples along a pixel's side in the lit pass; 0: 2
    int camera;      // as gn_frame.camera
} render_settings;

// The names of the enums' values, in order and ending with NULL.
extern const char *const render_pass_names[], *const render_path_names[];
extern const char *const render_technique_names[], *const render_quality_names[];

enum { RENDER_MAX_STAGES = 32 };

typedef struct render_stage {
    char name[32];
    double ms;
} render_stage;

typedef struct render_profile {
    render_stage stages[RENDER_MAX_STAGES];
    int stage_count;
} render_profile;

// Of the latest frame.
typedef struct render_counts {
    gn_info shadows;
    double gn_render_cpu_ms; // on the calling thread, the driver's share included
    int draws;               // the camera's, without gnomon's
    int64_t triangles;
} render_counts;

gn_light render_describe_light(const scene_posed_light *posed, const render_settings *settings);

typedef struct renderer renderer;

// The pose must outlive the renderer. Returns NULL on failure.
renderer *renderer_create(const scene_pose *pose, gn_quality quality, scene_error *error);
// r may be NULL.
void renderer_free(renderer *r);

// pose is the renderer's own, or a shallow copy of it with another camera or other lights.
bool renderer_draw(renderer *r, const scene_pose *pose, const render_settings *settings,
                   scene_error *error);
// Binds the latest picture as GL's read framebuffer.
void renderer_bind_picture(const renderer *r);
// The latest picture as opaque RGBA, top row first. Free it with g_free.
uint8_t *renderer_read(const renderer *r);

// While there is a profile, each stage is finished on the device and its time is added there.
void renderer_profile(renderer *r, render_profile *profile);
render_counts renderer_counts(const renderer *r);
