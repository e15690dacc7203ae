// gnomon bench
#include "cli.h"

#include <math.h>
#include <stdio.h>

static cJSON *describe_run(const cli_options *options, const cli_scene *scene) {
    const render_settings *settings = &options->settings;
    const int clip = scene->line.clip;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "renderer", (const char *)glGetString(GL_RENDERER));
    cJSON_AddStringToObject(report, "version", (const char *)glGetString(GL_VERSION));
    cJSON_AddStringToObject(report, "animation",
                            clip == SCENE_NONE ? "" : scene->model->clips[clip].name);
    cJSON_AddStringToObject(report, "technique", render_technique_names[settings->technique]);
    cJSON_AddStringToObject(report, "quality", render_quality_names[options->quality]);
    cJSON_AddStringToObject(report, "path", render_path_names[settings->path]);
    cli_add_figure(report, "width", settings->width);
    cli_add_figure(report, "height", settings->height);
    return report;
}

static void add_figures(cJSON *report, const bench_result *result) {
#define ADD(field) cli_add_figure(report, #field, (double)result->field)
    ADD(frames);
    ADD(frame_ms);
    ADD(unshadowed_ms);
    ADD(shadow_ms);
    ADD(worst_frame_ms);
    ADD(first_frame_ms);
    ADD(frame_cpu_ms);
    ADD(unshadowed_cpu_ms);
    ADD(shadow_cpu_ms);
    ADD(gn_render_cpu_ms);
    ADD(draws);
    ADD(triangles);
    ADD(casters_drawn);
    ADD(refits);
    ADD(camera_draws);
    ADD(camera_triangles);
    ADD(gpu_bytes);
    ADD(mesh_bytes);
#undef ADD
    cJSON *stages = cJSON_AddObjectToObject(report, "stages_ms");
    for (int i = 0; i < result->profile.stage_count; i++)
        cli_add_figure(stages, result->profile.stages[i].name, result->profile.stages[i].ms);
}

static void print_number(const cJSON *item, int indent) {
    const int decimals = item->valuedouble == floor(item->valuedouble) ? 0 : 2;
    printf("%*s%-*s%.*f\n", indent, "", 20 - indent, item->string, decimals, item->valuedouble);
}

static void print_table(const cJSON *report) {
    for (const cJSON *item = report->child; item; item = item->next) {
        if (cJSON_IsString(item)) printf("%-20s%s\n", item->string, item->valuestring);
        if (cJSON_IsNumber(item)) print_number(item, 0);
        if (item->child) puts(item->string);
        for (const cJSON *stage = item->child; stage; stage = stage->next) print_number(stage, 2);
    }
}

static bool measure(const cli_options *options, cli_scene *scene, scene_error *error) {
    const timeline line = cli_bench_timeline(scene, options);
    bench_result result;
    renderer *r = renderer_create(scene->pose, options->quality, error);
    const bool timed = r && bench_run(r, scene->pose, &line, &options->settings,
                                      !options->no_stages, &result, error);
    renderer_free(r);
    if (!timed) return false;

    cJSON *report = describe_run(options, scene);
    add_figures(report, &result);
    if (options->json)
        cli_print_json(report);
    else
        print_table(report);
    cJSON_Delete(report);
    return true;
}

static int run(const cli_options *options) {
    if (!options->reference) return cli_run_headless(options, measure);
    cli_fail("bench times the real-time techniques, and reference is not one");
    return EXIT_USAGE;
}

const cli_command bench_command = {
    .name = "bench",
    .arguments = "[SCENE]",
    .summary = "Plays a clip with and without shadows, and prints what they cost.",
    .options = " size animation time from fps camera sun technique quality path light blur"
               " strength api no-stages json ",
    .examples = "  gnomon bench level.glb --size 1920x1080\n"
                "  gnomon bench --animation sweep --technique pcf --json\n",
    .run = run};
