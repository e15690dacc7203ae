// gnomon info
#include "cli.h"

#include <stdio.h>

// Nine digits tell any two floats apart, and keep a millimetre 100 km from the origin.
static cJSON *number(double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return cJSON_CreateNumber(
        g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.9g", value + 0.0), NULL));
}

static void add_number(cJSON *object, const char *name, double value) {
    cJSON_AddItemToObject(object, name, number(value));
}

static void add_xyz(cJSON *object, const char *name, double x, double y, double z) {
    cJSON *array = cJSON_AddArrayToObject(object, name);
    cJSON_AddItemToArray(array, number(x));
    cJSON_AddItemToArray(array, number(y));
    cJSON_AddItemToArray(array, number(z));
}

static cJSON *add_entry(cJSON *list, const char *name) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(list, entry);
    cJSON_AddStringToObject(entry, "name", name);
    return entry;
}

static double degrees(float radians) {
    return radians * 180 / G_PI;
}

static void add_camera(cJSON *list, const scene_posed_camera *posed) {
    const scene_camera *camera = &posed->camera;
    cJSON *entry = add_entry(list, camera->name);
    cJSON_AddStringToObject(entry, "type", camera->orthographic ? "orthographic" : "perspective");
    add_xyz(entry, "position", posed->position[0], posed->position[1], posed->position[2]);
    if (camera->orthographic)
        add_number(entry, "height", 2.0 * camera->half_height);
    else
        add_number(entry, "yfov_degrees", degrees(camera->yfov));
}

static void add_light(cJSON *list, const scene_posed_light *posed) {
    static const char *const types[] = {
        [SCENE_SUN] = "sun", [SCENE_SPOT] = "spot", [SCENE_POINT] = "point"};
    const scene_light *light = &posed->light;
    const bool sun = light->type == SCENE_SUN;
    cJSON *entry = add_entry(list, light->name);
    cJSON_AddStringToObject(entry, "type", types[light->type]);
    add_number(entry, "intensity", light->intensity);
    if (!sun)
        add_xyz(entry, "position", posed->position[0], posed->position[1], posed->position[2]);
    if (light->type != SCENE_POINT)
        add_xyz(entry, "direction", posed->direction[0], posed->direction[1], posed->direction[2]);
    if (light->type == SCENE_SPOT) add_number(entry, "cone_degrees", degrees(light->cone));
    if (light->range > 0) add_number(entry, "range", light->range);
    if (light->size >= 0)
        add_number(entry, sun ? "angular_diameter" : "radius",
                   sun ? 2 * degrees(light->size) : light->size);
}

static void add_geometry(cJSON *report, const scene_pose *pose) {
    int64_t triangles = 0;
    for (int i = 0; i < pose->instance_count; i++)
        triangles += pose->scene->primitives[pose->instances[i].primitive].index_count / 3;
    cJSON_AddNumberToObject(report, "triangles", (double)triangles);
    cJSON_AddNumberToObject(report, "instances", pose->instance_count);
    cJSON_AddNumberToObject(report, "materials", pose->scene->material_count);
    cJSON_AddNumberToObject(report, "images", pose->scene->image_count);
    const scene_bounds box = scene_pose_bounds(pose);
    cJSON *bounds = cJSON_AddObjectToObject(report, "bounds");
    add_xyz(bounds, "min", box.min[0], box.min[1], box.min[2]);
    add_xyz(bounds, "max", box.max[0], box.max[1], box.max[2]);
}

static cJSON *describe(const scene_pose *pose) {
    const scene_model *model = pose->scene;
    cJSON *report = cJSON_CreateObject();
    add_geometry(report, pose);
    cJSON *list = cJSON_AddArrayToObject(report, "cameras");
    for (int i = 0; i < pose->camera_count; i++) add_camera(list, &pose->cameras[i]);
    list = cJSON_AddArrayToObject(report, "lights");
    for (int i = 0; i < pose->light_count; i++) add_light(list, &pose->lights[i]);
    list = cJSON_AddArrayToObject(report, "animations");
    for (int i = 0; i < model->clip_count; i++)
        add_number(add_entry(list, model->clips[i].name), "duration", model->clips[i].duration);
    list = cJSON_AddArrayToObject(report, "warnings");
    for (int i = 0; i < model->warning_count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(model->warnings[i]));
    return report;
}

// The members of an object, or a lone string, as the rest of a line.
static void print_entry(const cJSON *entry) {
    if (cJSON_IsString(entry)) (void)fputs(entry->valuestring, stdout);
    for (const cJSON *field = entry->child; field; field = field->next) {
        if (field != entry->child) (void)fputs("  ", stdout);
        if (cJSON_IsString(field))
            printf(field == entry->child ? "\"%s\"" : "%s", field->valuestring);
        else
            printf("%s ", field->string);
        if (cJSON_IsNumber(field)) printf("%g", field->valuedouble);
        for (const cJSON *axis = field->child; axis; axis = axis->next)
            printf("%g%s", axis->valuedouble, axis->next ? "," : "");
    }
    putchar('\n');
}

static void print_text(const cJSON *report) {
    for (const cJSON *item = report->child; item; item = item->next) {
        printf("%-12s", item->string);
        if (cJSON_IsObject(item)) {
            print_entry(item);
            continue;
        }
        printf("%d\n", cJSON_IsArray(item) ? cJSON_GetArraySize(item) : item->valueint);
        int index = 0;
        for (const cJSON *entry = item->child; entry; entry = entry->next) {
            printf("%4d  ", index++);
            print_entry(entry);
        }
    }
}

static bool print_report(const scene_model *model, const cli_options *options, scene_error *error) {
    const bool posed = options->has_time || options->animation;
    const int clip = posed ? scene_find_clip(model, options->animation, error) : SCENE_NONE;
    if (options->animation && clip == SCENE_NONE) return false;

    scene_pose *pose = scene_pose_create(model);
    scene_pose_update(pose, clip, options->time, (const double[3]){0});
    cJSON *report = describe(pose);
    if (options->json)
        cli_print_json(report);
    else
        print_text(report);
    cJSON_Delete(report);
    scene_pose_free(pose);
    return true;
}

static int run(const cli_options *options) {
    scene_error error;
    scene_model *model = cli_load(options->scene_path, &error);
    const bool done = model && print_report(model, options, &error);
    scene_free(model);
    return done ? EXIT_SUCCESS : cli_fail("%s", error.text);
}

const cli_command info_command = {
    .name = "info",
    .arguments = "[SCENE]",
    .summary = "Prints what a scene holds, and what in it is ignored.",
    .options = " animation time json ",
    .examples = "  gnomon info level.glb\n"
                "  gnomon info fox.fbx --animation Run --time 0.5 --json\n",
    .run = run};
