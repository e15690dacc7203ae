#include "shadow/forward/forward.h"

#include "shaders.h"
#include "shadow/filters/record.h"
#include <stdio.h>
#include <string.h>

static const char *skip_space_and_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        const char *close = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (close)
            at = close + 2;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n");
        else
            return at;
    }
}

static bool is_directive(const char *line, const char *name) {
    return strncmp(line + 1 + strspn(line + 1, " \t"), name, strlen(name)) == 0;
}

// No code may come before #version or an #extension, which may itself be inside an #if.
// NULL if there is no #version.
static const char *find_splice_point(const char *source) {
    const char *at = skip_space_and_comments(source), *splice = NULL;
    if (*at != '#' || !is_directive(at, "version")) return NULL;
    bool must_pass = true;
    for (int depth = 0; *at == '#'; at = skip_space_and_comments(at)) {
        must_pass |= is_directive(at, "extension");
        depth += is_directive(at, "if") - is_directive(at, "endif");
        at += strcspn(at, "\n");
        at += *at == '\n';
        if (must_pass && depth == 0) splice = at;
        must_pass &= depth != 0;
    }
    return splice;
}

static bool append_text(gn_host *host, char_array *text, const char *more, size_t length) {
    if (length > 1u << 28) return FAIL(host, GN_BAD_ARGUMENT, "gn_glsl: the source is over 256 MB");
    if (!RESERVE(host, text, text->count + (int)length + 1)) return false;
    memcpy(text->items + text->count, more, length);
    text->count += (int)length;
    text->items[text->count] = 0;
    return true;
}

bool gn_splice_glsl(gn_host *host, const char *source, char_array *text) {
    if (source && strncmp(source, "\xEF\xBB\xBF", 3) == 0) source += 3; // no compiler takes a BOM
    const char *splice = source ? find_splice_point(source) : NULL;
    if (!splice)
        return FAIL(host, GN_BAD_ARGUMENT, "gn_glsl: the source does not start with #version");
    int line = 1;
    for (const char *at = source; at < splice; at++) line += *at == '\n';
    // Afterwards int has its default precision again, and float has none until the host gives one.
    char opening[2600], closing[64];
    snprintf(opening, sizeof opening,
             "\nprecision highp float;\nprecision highp int;\n#define GN_OPTIONS %d\n%s\n",
             host->desc.quality == GN_QUALITY_LOW ? 0 : GN_FINE,
             getenv("GLSL") ? getenv("GLSL") : "");
    snprintf(closing, sizeof closing, "precision mediump int;\n#line %d\n", line);
    const char *pieces[] = {opening,       GLSL_constants, GLSL_table, GLSL_face,
                            GLSL_receiver, GLSL_classic,   GLSL_soft,  GLSL_glass,
                            GLSL_choice,   GLSL_shadow,    closing,    splice};
    text->count = 0;
    bool ok = append_text(host, text, source, (size_t)(splice - source));
    for (int i = 0; ok && i < COUNT_OF(pieces); i++)
        ok = append_text(host, text, pieces[i], strlen(pieces[i]));
    return ok;
}

// A plane in the world, as one in the host's space.
static float4 host_plane(const view *shot, vec4 plane) {
    return f4_from(v4_xyz(plane), plane_at(plane, shot->origin));
}

static float4 fade_plane(const view *shot) {
    double distance = shot->shadow_distance;
    if (distance == HUGE_VAL) return f4(0, 0, 0, 1);
    vec3 end = v3_step(shot->eye.eye, shot->eye.forward, distance);
    return host_plane(
        shot, plane_through(end, v3_scale(shot->eye.forward, -1 / ((1 - FADE_START) * distance))));
}

bool gn_upload_light_table(device *dev, view *shot) {
    float4_array *table = &shot->light_rows;
    int light_count = shot->lights.all.count;
    if (!RESIZE(&dev->host, table, GN_HEADER_ROWS + GN_LIGHT_ROWS * light_count)) return false;
    table->items[0] = f4(light_count, 0, 0, 0);
    table->items[1] = fade_plane(shot);
    mat4 to_world = m4_translation(shot->origin);
    for (int i = 0; i < light_count; i++) {
        const light *source = &shot->lights.all.items[i];
        int first = table->count;
        if (!RESIZE(&dev->host, table, first + source->face_count * GN_FACE_ROWS)) return false;
        float4 *entry = table->items + GN_HEADER_ROWS + GN_LIGHT_ROWS * i;
        entry[0] = f4(first, source->face_count, 0, 0);
        for (int axis = 0; axis < 3; axis++)
            entry[1 + axis] =
                host_plane(shot, source->faces[2 * axis % source->face_count].side.to_light.row[3]);
        for (int k = 0; k < source->face_count; k++) {
            face_record record;
            gn_record_face(shot, source, &source->faces[k], &to_world, &record);
            record.rows[GN_ROW_LIGHT].z = 1e3f; // the shader has chosen the face already
            memcpy(table->items + first + k * GN_FACE_ROWS, record.rows, sizeof record.rows);
        }
    }
    return gn_table_upload(&dev->gl, &shot->light_table, table);
}
