// gnomon render
#include "cli.h"

// The pattern with the frame's number in place of %d or %0Nd. NULL: it has neither.
static char *numbered_path(const char *pattern, int frame) {
    g_auto(GStrv) parts =
        g_regex_split_simple("(?s)^(.*)%(0[1-9]|)d([^/]*)$", pattern, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4) return NULL;
    const int digits = parts[2][0] ? g_ascii_digit_value(parts[2][1]) : 0;
    return g_strdup_printf("%s%0*d%s", parts[1], digits, frame, parts[3]);
}

// With no renderer, traces the frame.
static bool render_frame(renderer *r, const cli_options *options, cli_scene *scene, int frame,
                         scene_error *error) {
    const render_settings *settings = &options->settings;
    g_autofree char *numbered = numbered_path(options->output, frame);
    timeline_pose(&scene->line, frame, scene->pose);
    if (r && !renderer_draw(r, scene->pose, settings, error)) return false;
    if (!numbered && frame < timeline_frame_count(&scene->line) - 1) {
        if (r) glFinish(); // so that the progress is true, and frames do not pile up in the driver
        return true;
    }
    g_autofree uint8_t *rgba = r ? renderer_read(r) : cli_trace(scene->pose, settings, error);
    return rgba && cli_write_png(numbered ? numbered : options->output, rgba, settings->width,
                                 settings->height, error);
}

static bool render_frames(const cli_options *options, cli_scene *scene, scene_error *error) {
    renderer *r = options->reference ? NULL : renderer_create(scene->pose, options->quality, error);
    const int count = timeline_frame_count(&scene->line);
    bool drawn = r || options->reference;
    for (int frame = 0; frame < count && drawn; frame++) {
        cli_progress("rendering", (double)frame / count);
        drawn = render_frame(r, options, scene, frame, error);
    }
    cli_progress("rendering", 1);
    renderer_free(r);
    return drawn;
}

static int run(const cli_options *options) {
    scene_error error;
    if (!options->output) {
        cli_fail("render needs a file to write: -o OUT.png");
        return EXIT_USAGE;
    }
    if (!cli_check_output(options->output, &error)) return cli_fail("%s", error.text);
    return cli_run_headless(options, render_frames);
}

const cli_command render_command = {
    .name = "render",
    .arguments = "[SCENE] -o OUT.png",
    .summary = "Draws a frame or a sequence into PNG files.",
    .options = " output size animation time from fps camera sun pass technique quality path light"
               " blur strength supersample api ",
    .suffix = ".png",
    .examples = "  gnomon render -o chapel.png\n"
                "  gnomon render level.glb -o level.png --camera 8,3,8:0,1,0 --sun 120,30\n"
                "  gnomon render fox.glb -o walk%04d.png --animation Walk --from 0\n"
                "  gnomon render room.glb -o lamp.png --pass shadow --light 0 --technique pcss\n",
    .run = run};
