#include "values.h"

#include "scene/scene_limits.h"
#include <math.h>

enum { MAX_PICTURE_SIDE = 16384, MAX_PICTURE_PIXELS = 1 << 26 };

// Returns how many there are, or 0 if the text is anything but up to `most` numbers.
static int parse_list(const char *text, char separator, double *numbers, int most) {
    for (int count = 0; count < most; count++) {
        char *end = NULL;
        numbers[count] = g_ascii_strtod(text, &end);
        if (end == text || !(fabs(numbers[count]) <= SCENE_MAX_COORDINATE)) return 0;
        if (*end == '\0') return count + 1;
        if (*end != separator) return 0;
        text = end + 1;
    }
    return 0;
}

bool parse_number(const char *text, double low, double high, double *number, scene_error *error) {
    return (parse_list(text, ',', number, 1) && *number >= low && *number <= high) ||
           scene_fail(error, "a number from %.10g to %.10g", low, high);
}

bool parse_whole(const char *text, int low, int high, int *number, scene_error *error) {
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, low, high, &value, NULL))
        return scene_fail(error, "a whole number from %d to %d", low, high);
    *number = (int)value;
    return true;
}

bool parse_choice(const char *text, const char *const *names, int *index, scene_error *error) {
    for (*index = 0; names[*index]; ++*index)
        if (g_str_equal(text, names[*index])) return true;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return scene_fail(error, "one of %s", list);
}

bool parse_size(const char *text, render_settings *settings, scene_error *error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(sides) == 2 &&
        parse_whole(sides[0], 1, MAX_PICTURE_SIDE, &settings->width, error) &&
        parse_whole(sides[1], 1, MAX_PICTURE_SIDE, &settings->height, error) &&
        settings->width * settings->height <= MAX_PICTURE_PIXELS)
        return true;
    return scene_fail(error, "WIDTHxHEIGHT, with sides of 1 to %d and at most %d pixels",
                      MAX_PICTURE_SIDE, MAX_PICTURE_PIXELS);
}

bool parse_camera(const char *text, cli_options *options, scene_error *error) {
    g_auto(GStrv) points = g_strsplit(text, ":", 2);
    options->has_eye = points[0] && parse_list(points[0], ',', options->eye, 3) == 3;
    options->has_target = options->has_eye && points[1];
    options->camera = options->has_eye ? NULL : text;
    if (!options->has_target) return true;
    const double *eye = options->eye, *target = options->target;
    return (parse_list(points[1], ',', options->target, 3) == 3 &&
            (eye[0] != target[0] || eye[1] != target[1] || eye[2] != target[2])) ||
           scene_fail(error, "a camera's name, X,Y,Z, or two different points as X,Y,Z:X,Y,Z");
}

bool parse_sun(const char *text, cli_options *options, scene_error *error) {
    double v[3] = {0};
    const int count = parse_list(text, ',', v, 3);
    if (count == 2) {
        const double azimuth = v[0] * G_PI / 180, elevation = v[1] * G_PI / 180;
        v[0] = -sin(azimuth) * cos(elevation);
        v[1] = -sin(elevation);
        v[2] = cos(azimuth) * cos(elevation);
    }
    const double length = hypot(hypot(v[0], v[1]), v[2]);
    if (count < 2 || length == 0)
        return scene_fail(error, "AZIMUTH,ELEVATION in degrees, or a direction as X,Y,Z");
    for (int axis = 0; axis < 3; axis++) options->sun[axis] = (float)(v[axis] / length);
    options->has_sun = true;
    return true;
}
