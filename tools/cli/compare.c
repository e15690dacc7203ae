// gnomon compare
#include "report.h"

#include "reference/reference.h"
#include <math.h>
#include <stdio.h>

enum { DEFAULT_FRAMES = 10 }; // that are timed, when there is no --from

static const gn_quality qualities[] = {GN_QUALITY_LOW, GN_QUALITY_MEDIUM, GN_QUALITY_HIGH};
static const char *const share_names[] = {"wrong", "acne", "leak", "away"};

typedef struct comparison {
    const cli_options *options;
    scene_pose *pose;
    timeline timed;
    double time; // of the frame that is scored
    const uint8_t *truth;
    cJSON *figures, *pictures; // arrays of the same results; the second has an image in each
    scene_error *error;
} comparison;

// The frame that is scored is the last that is timed, so that a stale cache shows. Only a frame
// with none before it is the first.
static void choose_frames(comparison *c, const timeline *asked) {
    const double span = DEFAULT_FRAMES / asked->fps;
    c->timed = *asked;
    c->time = c->options->has_time || c->options->has_from ? asked->to : span;
    if (!c->options->has_from) c->timed.from = fmax(c->time - span, 0);
    c->timed.to = c->time;
    if (timeline_frame_count(&c->timed) < 2) c->timed.to += span;
}

static void pose_scored_frame(const comparison *c) {
    scene_pose_update(c->pose, c->timed.clip, c->time, NULL);
}

// Returns the scored frame's shadow pass, or NULL.
static uint8_t *play(const comparison *c, gn_quality quality, const render_settings *settings,
                     bench_result *times) {
    renderer *r = renderer_create(c->pose, quality, c->error);
    const bool timed = r && bench_run(r, c->pose, &c->timed, settings, false, times, c->error);
    pose_scored_frame(c);
    uint8_t *rgba =
        timed && renderer_draw(r, c->pose, settings, c->error) ? renderer_read(r) : NULL;
    renderer_free(r);
    return rgba;
}

static bool measure(const comparison *c, gn_technique technique, gn_quality quality) {
    render_settings settings = c->options->settings;
    settings.technique = technique;
    settings.pass = RENDER_SHADOW;
    bench_result times;
    g_autofree uint8_t *rgba = play(c, quality, &settings, &times);
    if (!rgba) return false;

    const reference_figures errors =
        reference_score(rgba, c->truth, settings.width, settings.height);
    const double shares[] = {errors.wrong, errors.acne, errors.leak, errors.away};
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "technique", render_technique_names[technique]);
    cJSON_AddStringToObject(result, "quality", render_quality_names[quality]);
    cli_add_figure(result, "rmse", errors.rmse);
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++)
        cli_add_figure(result, share_names[i], 100 * shares[i]);
    cli_add_figure(result, "shadow_ms", times.shadow_ms);
    cli_add_figure(result, "gpu_bytes", (double)times.gpu_bytes);
    cJSON_AddItemToArray(c->figures, cJSON_Duplicate(result, true));
    cJSON_AddItemToArray(c->pictures, result);
    return report_add_picture(result, "image", rgba, settings.width, settings.height, c->error);
}

static bool measure_all(const comparison *c) {
    const cli_options *o = c->options;
    const guint techniques = o->has_technique ? 1 : g_strv_length((char **)render_technique_names);
    const guint levels = o->has_quality ? 1 : G_N_ELEMENTS(qualities);
    bool measured = true;
    for (guint i = 0; i < techniques * levels && measured; i++) {
        cli_progress("measuring", (double)i / (techniques * levels));
        measured = measure(c, o->has_technique ? o->settings.technique : (gn_technique)(i / levels),
                           o->has_quality ? o->quality : qualities[i % levels]);
    }
    cli_progress("measuring", 1);
    return measured;
}

static cJSON *describe(const comparison *c, double scored_share) {
    const char *path = c->options->scene_path;
    g_autofree char *name = path ? g_filename_display_basename(path) : g_strdup("built-in chapel");
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "scene", name);
    cJSON_AddStringToObject(report, "renderer", (const char *)glGetString(GL_RENDERER));
    if (c->timed.clip == SCENE_NONE)
        cJSON_AddNullToObject(report, "animation");
    else
        cJSON_AddStringToObject(report, "animation", c->pose->scene->clips[c->timed.clip].name);
    cli_add_figure(report, "time", c->time);
    cli_add_figure(report, "frames", timeline_frame_count(&c->timed) - 1);
    cli_add_figure(report, "width", c->options->settings.width);
    cli_add_figure(report, "height", c->options->settings.height);
    cli_add_figure(report, "scored_percent", 100 * scored_share);
    return report;
}

static const char *page_path(const cli_options *options) {
    return options->output ? options->output : "gnomon-compare.html";
}

static void print_table(const cJSON *results) {
    printf("%-11s%-8s%7s", "technique", "quality", "rmse");
    for (size_t i = 0; i < G_N_ELEMENTS(share_names); i++) printf("%9s", share_names[i]);
    printf("%11s\n", "shadow ms");
    for (const cJSON *row = results->child; row; row = row->next) {
        printf("%-11s%-8s%7.4f", cJSON_GetObjectItem(row, "technique")->valuestring,
               cJSON_GetObjectItem(row, "quality")->valuestring,
               cJSON_GetObjectItem(row, "rmse")->valuedouble);
        for (size_t i = 0; i < G_N_ELEMENTS(share_names); i++)
            printf("%8.3f%%", cJSON_GetObjectItem(row, share_names[i])->valuedouble);
        printf("%11.1f\n", cJSON_GetObjectItem(row, "shadow_ms")->valuedouble);
    }
}

static bool compare(const cli_options *options, cli_scene *scene, scene_error *error) {
    const int width = options->settings.width, height = options->settings.height;
    comparison c = {.options = options, .pose = scene->pose, .error = error};
    choose_frames(&c, &scene->line);
    pose_scored_frame(&c);
    g_autofree uint8_t *truth = cli_trace(c.pose, &options->settings, error);
    if (!truth) return false;
    const double scored_share = reference_score(truth, truth, width, height).scored;
    if (scored_share == 0)
        return scene_fail(error, "nothing to compare: no surface in view faces a light");

    cJSON *report = describe(&c, scored_share), *page = cJSON_Duplicate(report, true);
    c.truth = truth;
    c.figures = cJSON_AddArrayToObject(report, "results");
    c.pictures = cJSON_AddArrayToObject(page, "results");
    const bool measured = measure_all(&c);
    if (measured && options->json) cli_print_json(report);
    if (measured && !options->json) print_table(c.figures);
    const bool written = measured && report_add_truth(page, truth, width, height, error) &&
                         report_write(page_path(options), page, error);
    if (written && !options->output && !options->json)
        printf("\nThe pictures are in %s\n", page_path(options));
    cJSON_Delete(report);
    cJSON_Delete(page);
    return written;
}

static int run(const cli_options *options) {
    scene_error error;
    if (options->reference) {
        cli_fail("compare measures the other techniques against reference, so choose one of those");
        return EXIT_USAGE;
    }
    if (!cli_check_output(page_path(options), &error)) return cli_fail("%s", error.text);
    return cli_run_headless(options, compare);
}

const cli_command compare_command = {
    .name = "compare",
    .arguments = "[SCENE] [-o PAGE.html]",
    .summary = "Ray-traces the true shadows, and reports each technique's error and time.",
    .options = " output size animation time from fps camera sun technique quality path light blur"
               " api json ",
    .suffix = ".html",
    .examples = "  gnomon compare level.glb      # every technique, into gnomon-compare.html\n"
                "  gnomon compare level.glb --quality medium --size 640x360 -o quick.html\n"
                "  gnomon compare --technique soft --animation sweep --from 0 --time 1 --json\n",
    .run = run};
