// Plays a clip and times it, with and without shadows.
#pragma once

#include "render.h"

// The frames from one time to another. The last falls exactly on the end.
typedef struct timeline {
    int clip;        // or SCENE_NONE
    double from, to; // seconds
    double fps;
} timeline;

int timeline_frame_count(const timeline *line);
void timeline_pose(const timeline *line, int frame, scene_pose *pose);

// Means over the frames, unless the name says otherwise.
typedef struct bench_result {
    int frames;
    double frame_ms, unshadowed_ms, shadow_ms, worst_frame_ms;
    double first_frame_ms; // with shaders to compile and every map to draw
    double frame_cpu_ms, unshadowed_cpu_ms, shadow_cpu_ms; // of all the process's threads
    double gn_render_cpu_ms;                               // as in render_counts
    double draws, triangles, casters_drawn;                // gnomon's
    double camera_draws, camera_triangles;                 // the unshadowed frame's
    int refits;                                            // in all
    size_t gpu_bytes, mesh_bytes;                          // at most
    render_profile profile; // from a second run, which finishes each stage
} bench_result;

// Draws white Lambert surfaces, whatever settings->pass is. The first frame of the timeline is
// the last of the warm-up, so the timeline needs at least two.
bool bench_run(renderer *r, scene_pose *pose, const timeline *line, const render_settings *settings,
               bool with_stages, bench_result *result, scene_error *error);
