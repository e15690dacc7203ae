// Traces the view on another thread: a quick preview first, then at full size.
#include "viewer.h"

#include "reference/reference.h"

enum { PREVIEW_SHRINK = 4, PROGRESS_STEPS = 10 };

struct truth_job {
    GThread *thread;
    scene_pose *own; // the viewer goes on changing its own
    scene_posed_camera camera;
    render_settings settings;
    int width, height;
    unsigned revision;
    bool preview;
    int progress, finished; // atomic
    int progress_shown;
    uint8_t *rgba;
    scene_error error;
};

static void note_progress(void *user, double done) {
    g_atomic_int_set(&((truth_job *)user)->progress, (int)(done * PROGRESS_STEPS));
}

static void *trace(void *user) {
    truth_job *job = user;
    scene_pose pose = cli_chosen_lights(job->own, &job->settings);
    pose.camera = &job->camera;
    job->rgba = reference_trace(&pose, job->width, job->height, note_progress, job, &job->error);
    g_atomic_int_set(&job->finished, 1);
    glfwPostEmptyEvent();
    return NULL;
}

static truth_job *start(const viewer *v, bool preview) {
    const int shrink = preview ? PREVIEW_SHRINK : 1;
    truth_job *job = g_new(truth_job, 1);
    *job = (truth_job){.own = scene_pose_create(v->scene.model),
                       .camera = v->shown_camera,
                       .settings = v->options.settings,
                       .width = MAX(v->options.settings.width / shrink, 1),
                       .height = MAX(v->options.settings.height / shrink, 1),
                       .revision = v->revision,
                       .preview = preview};
    scene_pose_update(job->own, v->scene.line.clip, v->time, v->shown.origin);
    for (int i = 0; i < v->shown.light_count; i++) job->own->lights[i] = v->shown.lights[i];
    job->thread = g_thread_new("truth", trace, job);
    return job;
}

static void free_job(truth_job *job) {
    g_thread_join(job->thread);
    scene_pose_free(job->own);
    g_free(job->rgba);
    g_free(job);
}

static void collect(viewer *v, const truth_job *job) {
    traced_truth *truth = &v->truth;
    v->stale = true;
    if (!job->rgba) {
        v->split = SPLIT_OFF;
        viewer_notice(v, "%s", job->error.text);
        return;
    }
    gl_target_bind(&truth->picture, job->width, job->height, 1, false);
    gl_texture_bind(0, truth->picture.colors[0]);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, job->width, job->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    job->rgba);
    truth->revision = job->revision;
    truth->complete = !job->preview;
}

void truth_update(viewer *v) {
    traced_truth *truth = &v->truth;
    truth_job *job = truth->job;
    if (job && !g_atomic_int_get(&job->finished)) {
        const int progress = g_atomic_int_get(&job->progress);
        if (progress != job->progress_shown && v->split == SPLIT_TRUTH) v->stale = true;
        job->progress_shown = progress;
        return;
    }
    if (job) collect(v, job);
    g_clear_pointer(&truth->job, free_job);
    const bool current = truth->revision == v->revision;
    if (v->split == SPLIT_TRUTH && !(current && truth->complete)) truth->job = start(v, !current);
}

double truth_progress(const viewer *v) {
    const truth_job *job = v->truth.job;
    if (!job) return 1;
    const bool counts = job->revision == v->revision && !job->preview;
    return counts ? job->progress_shown / (PROGRESS_STEPS + 1.0) : 0;
}

void truth_free(traced_truth *truth) {
    g_clear_pointer(&truth->job, free_job);
    gl_target_free(&truth->picture);
    truth->revision = 0;
}
