// The options of all commands, and their help.
#include "values.h"

#include "scene/scene_limits.h"
#include <getopt.h>
#include <stdio.h>

typedef enum option_id {
    OPTION_OUTPUT,
    OPTION_SIZE,
    OPTION_ANIMATION,
    OPTION_TIME,
    OPTION_FROM,
    OPTION_FPS,
    OPTION_CAMERA,
    OPTION_SUN,
    OPTION_PASS,
    OPTION_TECHNIQUE,
    OPTION_QUALITY,
    OPTION_PATH,
    OPTION_LIGHT,
    OPTION_BLUR,
    OPTION_STRENGTH,
    OPTION_SUPERSAMPLE,
    OPTION_API,
    OPTION_NO_STAGES,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT
} option_id;

enum { FIRST_OPTION_CODE = 256 };

static const struct option_help {
    const char *name, *value, *text;
} help[OPTION_COUNT] = {
    {"output", "FILE", "where to write; -o for short"},
    {"size", "WxH", "of the picture (1280x720)"},
    {"animation", "NAME", "the clip, by name or index (the first)"},
    {"time", "T", "in seconds; with --from, where to stop"},
    {"from", "T", "play from here, to --time or the clip's end"},
    {"fps", "N", "frames a second of play (30)"},
    {"camera", "WHICH", "a name or index, or an eye and a target as X,Y,Z[:X,Y,Z]"},
    {"sun", "WHERE", "AZIMUTH,ELEVATION in degrees, or the light's way as X,Y,Z"},
    {"pass", "NAME", "lit (default), shadow, depth, normal, albedo, maps, cascades, volumes"},
    {"technique", "NAME", "soft (default), hard, pcf, vogel, pcss, smoothies, volume, reference"},
    {"quality", "LEVEL", "low, medium (default), high"},
    {"path", "NAME", "mask (default): from the depth buffer; forward: gn_shadow()"},
    {"light", "N", "only this light, counting from 0"},
    {"blur", "PIXELS", "the radius of an extra blur of the mask (0)"},
    {"strength", "S", "the share of the light that a shadow takes (1)"},
    {"supersample", "N", "anti-alias the lit pass with N x N samples a pixel (2)"},
    {"api", "NAME", "gl (default): OpenGL 3.3 core; gles: OpenGL ES 3.0"},
    {"no-stages", NULL, "skip the second run, which times each stage"},
    {"json", NULL, "print JSON"},
    {"help", NULL, "print this"}};

static bool takes(const cli_command *command, option_id id) {
    g_autofree char *word = g_strdup_printf(" %s ", help[id].name);
    return id == OPTION_HELP || strstr(command->options, word);
}

static void print_help(const cli_command *command) {
    printf("Usage: gnomon %s %s [OPTIONS]\n\n%s\n\nOptions:\n", command->name, command->arguments,
           command->summary);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        g_autofree char *usage = g_strjoin(" ", help[id].name, help[id].value, NULL);
        if (takes(command, id)) printf("  --%-16s%s\n", usage, help[id].text);
    }
    printf("\nExamples:\n%s", command->examples);
}

static bool set_choice(cli_options *o, option_id id, const char *text, scene_error *error) {
    static const char *const api_names[] = {"gl", "gles", NULL};
    const char *const *const names[OPTION_COUNT] = {[OPTION_PASS] = render_pass_names,
                                                    [OPTION_TECHNIQUE] = render_technique_names,
                                                    [OPTION_QUALITY] = render_quality_names,
                                                    [OPTION_PATH] = render_path_names,
                                                    [OPTION_API] = api_names};
    int index = 0;
    if (id == OPTION_TECHNIQUE) o->reference = g_str_equal(text, "reference");
    if (id == OPTION_TECHNIQUE && o->reference) return true;
    if (!parse_choice(text, names[id], &index, error)) return false;
    if (id == OPTION_PASS) o->settings.pass = (render_pass)index;
    if (id == OPTION_TECHNIQUE) o->settings.technique = (gn_technique)index;
    if (id == OPTION_QUALITY) o->quality = (gn_quality)index;
    if (id == OPTION_PATH) o->settings.path = (render_path)index;
    if (id == OPTION_API) o->api = (headless_api)index;
    return true;
}

static bool set_float(const char *text, double low, double high, float *value, scene_error *error) {
    double number = 0;
    if (!parse_number(text, low, high, &number, error)) return false;
    *value = (float)number;
    return true;
}

static bool set_option(cli_options *o, option_id id, const char *text, scene_error *error) {
    render_settings *s = &o->settings;
    if (id == OPTION_TIME) o->has_time = true;
    if (id == OPTION_FROM) o->has_from = true;
    if (id == OPTION_TECHNIQUE) o->has_technique = true;
    if (id == OPTION_QUALITY) o->has_quality = true;
    switch (id) {
    case OPTION_OUTPUT:
        o->output = text;
        return true;
    case OPTION_ANIMATION:
        o->animation = text;
        return true;
    case OPTION_NO_STAGES:
        o->no_stages = true;
        return true;
    case OPTION_JSON:
        o->json = true;
        return true;
    case OPTION_SIZE:
        return parse_size(text, s, error);
    case OPTION_TIME:
        return parse_number(text, 0, SCENE_MAX_SECONDS, &o->time, error);
    case OPTION_FROM:
        return parse_number(text, 0, SCENE_MAX_SECONDS, &o->from, error);
    case OPTION_FPS:
        return parse_number(text, 0.01, 1000, &o->fps, error);
    case OPTION_CAMERA:
        return parse_camera(text, o, error);
    case OPTION_SUN:
        return parse_sun(text, o, error);
    case OPTION_BLUR:
        return set_float(text, 0, 64, &s->blur, error);
    case OPTION_STRENGTH:
        return set_float(text, 0.001, 1, &s->strength, error);
    case OPTION_SUPERSAMPLE:
        return parse_whole(text, 1, 4, &s->supersample, error);
    case OPTION_LIGHT:
        if (!parse_whole(text, 0, GN_MAX_LIGHTS - 1, &s->only_light, error)) return false;
        s->only_light++;
        return true;
    default:
        return set_choice(o, id, text, error);
    }
}

// Each returns EXIT_SUCCESS, or reports what is wrong.
static int read_option(const cli_command *command, int code, const char *word, cli_options *o) {
    const option_id id = code == 'o' ? OPTION_OUTPUT : (option_id)(code - FIRST_OPTION_CODE);
    scene_error expected;
    if (code == 1 && o->scene_path)
        return cli_fail("one scene at a time: got '%s' and '%s'", o->scene_path, optarg);
    if (code == 1)
        o->scene_path = optarg;
    else if (code == ':')
        return cli_fail("%s needs a value", word);
    else if (code == '?')
        return cli_fail("%s has no option %s; see `gnomon %s --help`", command->name, word,
                        command->name);
    else if (!set_option(o, id, optarg, &expected))
        return cli_fail("--%s takes %s, not '%s'", help[id].name, expected.text, optarg);
    return EXIT_SUCCESS;
}

static int check_together(const cli_command *command, const cli_options *o) {
    g_autofree char *output = o->output ? g_ascii_strdown(o->output, -1) : NULL;
    if (output && !g_str_has_suffix(output, command->suffix))
        return cli_fail("--output must end in %s, not '%s'", command->suffix, o->output);
    if (o->has_from && o->has_time && o->from > o->time)
        return cli_fail("--from %g is after --time %g", o->from, o->time);
    if (o->settings.blur > 0 && o->settings.path == RENDER_FORWARD)
        return cli_fail("--blur works on the mask, so not with --path forward");
    if (o->reference && o->settings.pass > RENDER_SHADOW)
        return cli_fail("--technique reference traces only --pass shadow");
    return EXIT_SUCCESS;
}

int cli_run(const cli_command *command, int argc, char **argv) {
    cli_options options = {.fps = 30, .settings = {.width = 1280, .height = 720}};
    struct option taken[OPTION_COUNT + 1] = {0}, *next = taken;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (takes(command, id))
            *next++ = (struct option){help[id].name, help[id].value != NULL, NULL,
                                      FIRST_OPTION_CODE + (int)id};
    // The dash keeps the words in order; the colon silences getopt's own messages.
    const char *letters = takes(command, OPTION_OUTPUT) ? "-:ho:" : "-:h";
    for (int at = optind, code; (code = getopt_long(argc, argv, letters, taken, NULL)) != -1;
         at = optind) {
        if (code == 'h' || code == FIRST_OPTION_CODE + OPTION_HELP) {
            print_help(command);
            return EXIT_SUCCESS;
        }
        if (read_option(command, code, argv[at], &options) != EXIT_SUCCESS) return EXIT_USAGE;
    }
    for (; optind < argc; optind++) { // what follows "--"
        optarg = argv[optind];
        if (read_option(command, 1, optarg, &options) != EXIT_SUCCESS) return EXIT_USAGE;
    }
    return check_together(command, &options) == EXIT_SUCCESS ? command->run(&options) : EXIT_USAGE;
}
