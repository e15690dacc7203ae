// The window, and the loop that draws into it.
#include "view.h"
#include "viewer.h"

#include "scene/text.h"

static const double WATCH_SECONDS = 0.2; // between looks at the file and at the tracer
static const double SUM_SECONDS = 0.4;   // over which the overlay's times are averaged

void viewer_notice(viewer *v, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    scene_vfail(&v->notice, format, arguments);
    va_end(arguments);
    g_printerr("gnomon: %s\n", v->notice.text);
    v->stale = true;
}

void viewer_changed(viewer *v) {
    v->revision++;
    v->stale = true;
}

static bool fail_in_glfw(scene_error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return scene_fail(error, "cannot open a window (%s); `gnomon render` needs no display",
                      cause ? cause : "no cause given");
}

static bool open_window(viewer *v, scene_error *error) {
    const bool gles = v->options.api == HEADLESS_GLES;
    if (!glfwInit()) return fail_in_glfw(error);
    glfwWindowHint(GLFW_CLIENT_API, gles ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, gles ? 0 : 3);
    if (!gles) glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    v->window = glfwCreateWindow(v->options.settings.width, v->options.settings.height, "gnomon",
                                 NULL, NULL);
    if (!v->window) return fail_in_glfw(error);
    glfwMakeContextCurrent(v->window);
    glfwSwapInterval(1);
    v->painter = painter_create(error);
    return v->painter != NULL;
}

// Draws with one technique, and shows it from that column on.
static void draw_side(viewer *v, render_settings settings, int left) {
    scene_error error;
    if (v->split == SPLIT_TRUTH) settings.pass = RENDER_SHADOW;
    if (!renderer_draw(v->renderer, &v->shown, &settings, &error)) {
        if (!g_str_equal(error.text, v->notice.text)) viewer_notice(v, "%s", error.text);
        return;
    }
    renderer_bind_picture(v->renderer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(left, 0, settings.width, settings.height, left, 0, settings.width,
                      settings.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void draw_truth(const viewer *v, int left) {
    const gl_target *truth = &v->truth.picture;
    const int width = v->options.settings.width, height = v->options.settings.height;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, 0, width - left, height);
    glClearColor(0.3f, 0.3f, 0.3f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (v->truth.revision == v->revision && truth->framebuffer) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, truth->framebuffer);
        glBlitFramebuffer(0, 0, truth->width, truth->height, 0, height, width, 0,
                          GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
    glDisable(GL_SCISSOR_TEST);
}

static void average_stages(viewer *v) {
    const double now = glfwGetTime();
    v->summed_frames++;
    if (now - v->summed_since < SUM_SECONDS) return;
    v->stages = v->summed;
    for (int i = 0; i < v->stages.stage_count; i++) v->stages.stages[i].ms /= v->summed_frames;
    v->summed = (render_profile){0};
    v->summed_frames = 0;
    v->summed_since = now;
}

static void draw_scene(viewer *v) {
    render_settings settings = v->options.settings;
    const int left = (int)(v->split_at * (float)settings.width);
    renderer_profile(v->renderer, v->overlay_hidden ? NULL : &v->summed);
    draw_side(v, settings, 0);
    renderer_profile(v->renderer, NULL);
    v->counts = renderer_counts(v->renderer);
    if (!v->overlay_hidden) average_stages(v);

    if (v->split == SPLIT_TRUTH) {
        draw_truth(v, left);
    } else if (v->split != SPLIT_OFF) {
        settings.technique = (gn_technique)v->split;
        settings.camera = 1; // with maps of its own
        draw_side(v, settings, left);
    }
}

static void save_screenshot(viewer *v) {
    const int width = v->options.settings.width, height = v->options.settings.height;
    char path[32];
    int number = 0;
    do g_snprintf(path, sizeof path, "gnomon-%03d.png", ++number);
    while (g_file_test(path, G_FILE_TEST_EXISTS));

    scene_error error;
    g_autofree uint8_t *rgba = gl_read_picture(width, height);
    if (cli_write_png(path, rgba, width, height, &error))
        viewer_notice(v, "saved %s", path);
    else
        viewer_notice(v, "%s", error.text);
    v->screenshot_wanted = false;
}

static void draw(viewer *v) {
    v->stale = false;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    draw_scene(v);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (!v->overlay_hidden) overlay_draw(v);
    if (v->screenshot_wanted) save_screenshot(v);
    glfwSwapBuffers(v->window);
}

// Returns false while the window has no area.
static bool follow_window(viewer *v) {
    render_settings *settings = &v->options.settings;
    int width = 0, height = 0;
    float scale = 1;
    glfwGetFramebufferSize(v->window, &width, &height);
    glfwGetWindowContentScale(v->window, &scale, NULL);
    if (width <= 0 || height <= 0) return false;
    if (width != settings->width || height != settings->height || scale != v->scale)
        viewer_changed(v);
    settings->width = width;
    settings->height = height;
    v->scale = scale;
    return true;
}

// Returns whether something keeps moving.
static bool advance(viewer *v, double seconds) {
    const bool playing = v->playing && v->drag != DRAG_TIME && document_duration(v) > 0;
    if (playing) {
        v->time = fmod(v->time + seconds, document_duration(v));
        viewer_changed(v);
    }
    return input_fly(v, (float)seconds) || playing;
}

// It draws only when something has changed, and otherwise sleeps.
static void run_loop(viewer *v) {
    double last_frame = glfwGetTime(), last_watch = 0;
    bool moving = false;
    while (!glfwWindowShouldClose(v->window)) {
        const double now = glfwGetTime();
        const bool visible = follow_window(v);
        moving = advance(v, moving ? now - last_frame : 0) && visible;
        last_frame = now;
        if (now - last_watch >= WATCH_SECONDS) {
            document_watch(v);
            last_watch = now;
        }
        if (v->stale) document_pose(v);
        truth_update(v);
        if (v->stale && visible) draw(v);
        if (moving || (v->stale && visible))
            glfwPollEvents();
        else
            glfwWaitEventsTimeout(WATCH_SECONDS);
    }
    glfwHideWindow(v->window);
}

int viewer_run(const cli_options *options) {
    viewer v = {.options = *options,
                .time = options->time,
                .split = options->reference ? SPLIT_TRUTH : SPLIT_OFF,
                .split_at = 0.5f,
                .summed_since = -SUM_SECONDS};
    scene_error error;
    if (!v.options.settings.supersample) v.options.settings.supersample = 1;
    const bool opened = open_window(&v, &error) && document_open(&v, options->scene_path, &error);
    if (opened) {
        input_attach(&v);
        run_loop(&v);
    }
    document_close(&v);
    g_free(v.dropped);
    painter_free(v.painter);
    // No glfwTerminate: it unloads the driver, whose globals a leak checker then counts as lost.
    if (v.window) glfwDestroyWindow(v.window);
    return opened ? EXIT_SUCCESS : cli_fail("%s", error.text);
}
