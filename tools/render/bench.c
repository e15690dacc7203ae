#include "bench.h"

#include "clock.h"
#include "gl.h"
#include <glib.h>
#include <math.h>

enum { WARM_UP_STOPS = 4 };

typedef struct run {
    renderer *r;
    scene_pose *pose;
    const timeline *line;
    render_settings settings;
    scene_error *error;
    double ms, cpu_ms; // of the latest frame
} run;

int timeline_frame_count(const timeline *line) {
    return 1 + (int)ceil((line->to - line->from) * line->fps - 1e-4);
}

void timeline_pose(const timeline *line, int frame, scene_pose *pose) {
    const bool last = frame == timeline_frame_count(line) - 1;
    scene_pose_update(pose, line->clip, last ? line->to : line->from + frame / line->fps, NULL);
}

static bool time_frame(run *b, render_pass pass) {
    const double start = clock_ms(CLOCK_MONOTONIC), cpu_start = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
    b->settings.pass = pass;
    const bool drawn = renderer_draw(b->r, b->pose, &b->settings, b->error);
    glFinish();
    b->ms = clock_ms(CLOCK_MONOTONIC) - start;
    b->cpu_ms = clock_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
    return drawn;
}

// Steps back through the clip to its first frame, so that the shaders for both a jump and a small
// step are compiled, for whatever comes into view.
static bool warm_up(run *b, bench_result *result) {
    for (int stop = WARM_UP_STOPS - 1; stop >= 0; stop--)
        for (int step = 1; step >= 0; step--) {
            timeline_pose(b->line, (result->frames - 1) * stop / (WARM_UP_STOPS - 1) + step,
                          b->pose);
            if (!time_frame(b, RENDER_LAMBERT)) return false;
            if (result->first_frame_ms == 0) result->first_frame_ms = b->ms;
            if (!time_frame(b, RENDER_UNSHADOWED)) return false;
        }
    return true;
}

static void add_shadowed(const run *b, bench_result *sum) {
    const render_counts counts = renderer_counts(b->r);
    const double share = 1.0 / sum->frames;
    sum->frame_ms += b->ms * share;
    sum->frame_cpu_ms += b->cpu_ms * share;
    sum->worst_frame_ms = fmax(sum->worst_frame_ms, b->ms);
    sum->gn_render_cpu_ms += counts.gn_render_cpu_ms * share;
    sum->draws += counts.shadows.draws * share;
    sum->triangles += (double)counts.shadows.triangles * share;
    sum->casters_drawn += counts.shadows.casters_drawn * share;
    sum->refits += counts.shadows.refits;
    sum->gpu_bytes = MAX(sum->gpu_bytes, counts.shadows.gpu_bytes);
    sum->mesh_bytes = MAX(sum->mesh_bytes, counts.shadows.mesh_bytes);
}

static void add_unshadowed(const run *b, bench_result *sum) {
    const render_counts counts = renderer_counts(b->r);
    const double share = 1.0 / sum->frames;
    sum->unshadowed_ms += b->ms * share;
    sum->unshadowed_cpu_ms += b->cpu_ms * share;
    sum->camera_draws += counts.draws * share;
    sum->camera_triangles += (double)counts.triangles * share;
}

// The two kinds of frame alternate, so that a machine whose speed drifts slows both alike.
static bool time_frames(run *b, bench_result *result) {
    for (int frame = 1; frame <= result->frames; frame++) {
        timeline_pose(b->line, frame, b->pose);
        if (!time_frame(b, RENDER_LAMBERT)) return false;
        add_shadowed(b, result);
        if (!time_frame(b, RENDER_UNSHADOWED)) return false;
        add_unshadowed(b, result);
    }
    result->shadow_ms = result->frame_ms - result->unshadowed_ms;
    result->shadow_cpu_ms = result->frame_cpu_ms - result->unshadowed_cpu_ms;
    return true;
}

static bool time_stages(run *b, bench_result *result) {
    bool drawn = true;
    for (int frame = 0; frame <= result->frames && drawn; frame++) {
        timeline_pose(b->line, frame, b->pose);
        drawn = time_frame(b, RENDER_LAMBERT);
        renderer_profile(b->r, &result->profile);
    }
    renderer_profile(b->r, NULL);
    for (int i = 0; i < result->profile.stage_count; i++)
        result->profile.stages[i].ms /= result->frames;
    return drawn;
}

bool bench_run(renderer *r, scene_pose *pose, const timeline *line, const render_settings *settings,
               bool with_stages, bench_result *result, scene_error *error) {
    run b = {.r = r, .pose = pose, .line = line, .settings = *settings, .error = error};
    *result = (bench_result){.frames = timeline_frame_count(line) - 1};
    if (result->frames < 1) return scene_fail(error, "there is no span of time to play");
    return warm_up(&b, result) && time_frames(&b, result) &&
           (!with_stages || time_stages(&b, result));
}
