// No code may come before #version or an #extension. So the result has those, with the conditions
// that they stand under; then gnomon's code, out of reach of the host's macros; and then the host's
// source without them.
#include "shadow/forward/splice.h"

#include "shaders.h"
#include "shadow/constants.glsl"
#include "shadow/filters/record.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define SPLICED_MARK "\n#define GN_OPTIONS "

// The end of the comment that starts here, or else the same place.
static const char *past_comment(const char *at) {
    const char *close = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : strncmp(at, "//", 2) == 0 ? at + strcspn(at, "\r\n") : at;
}

static const char *skip_space_and_comments(const char *at) {
    for (const char *before = NULL; at != before;) {
        before = at;
        at = past_comment(at + strspn(at, " \t\r\n"));
    }
    return at;
}

static size_t line_break_length(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] == '\r' || at[0] == '\n';
}

// A line runs on through comments and escaped line breaks.
static const char *past_line(const char *at) {
    while (*at && !line_break_length(at)) {
        const char *after = past_comment(at);
        at = after != at ? after : at + 1 + (*at == '\\' ? line_break_length(at + 1) : 0);
    }
    return at + line_break_length(at);
}

static const char *next_line(const char *at) {
    return skip_space_and_comments(past_line(at));
}

// What follows the name of a directive that starts so, or else NULL.
static const char *directive_body(const char *line, const char *name) {
    if (*line != '#') return NULL;
    const char *word = line + 1 + strspn(line + 1, " \t");
    bool matches = strncmp(word, name, strlen(name)) == 0;
    return matches ? skip_space_and_comments(word + strlen(name)) : NULL;
}

static bool must_come_first(const char *line) {
    return directive_body(line, "version") || directive_body(line, "extension");
}

static bool steers_preprocessor(const char *line) {
    static const char names[][8] = {"if", "el", "endif", "define", "undef"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (directive_body(line, names[i])) return true;
    return false;
}

static bool append_span(gn_host *host, char_array *text, const char *start, const char *end) {
    int length = (int)(end - start);
    if (!RESERVE(host, text, text->count + length + 1)) return false;
    memcpy(text->items + text->count, start, (size_t)length);
    text->count += length;
    text->items[text->count] = 0;
    return true;
}

static bool append_text(gn_host *host, char_array *text, const char *more) {
    return append_span(host, text, more, more + strlen(more));
}

static bool append_preamble(gn_host *host, char_array *text, const char *first) {
    const char *last = first;
    for (const char *at = first; *at; at = next_line(at))
        if (must_come_first(at)) last = at;
    bool ok = true;
    int depth = 0;
    for (const char *at = first; ok && at <= last; at = next_line(at)) {
        depth += (directive_body(at, "if") != NULL) - (directive_body(at, "endif") != NULL);
        if (must_come_first(at) || steers_preprocessor(at))
            ok = append_span(host, text, at, past_line(at));
    }
    for (; ok && depth > 0; depth--) ok = append_text(host, text, "\n#endif");
    for (const char *at = first; ok && at < last; at = next_line(at)) {
        const char *name = directive_body(at, "define");
        ok = !name || (append_text(host, text, "\n#undef ") &&
                       append_span(host, text, name, name + strspn(name, NAME_LETTERS)));
    }
    return ok;
}

// Afterwards int has its default precision again, and float keeps highp until the host names one.
static bool append_functions(gn_host *host, char_array *text) {
    char opening[128];
    snprintf(opening, sizeof opening,
             "\nprecision highp float;\nprecision highp int;" SPLICED_MARK "%d\n",
             (int)(GN_FORWARD | options_of_quality(host->desc.quality)));
    const char *pieces[] = {opening,   GLSL_constants, GLSL_table,
                            GLSL_face, FILTER_PIECES,  GLSL_shadow};
    for (int i = 0; i < COUNT_OF(pieces); i++)
        if (!append_text(host, text, pieces[i])) return false;
    return append_text(host, text, "precision mediump int;\n");
}

// Line breaks all stay, so that the compiler's messages give the host's own line numbers.
static bool append_body(gn_host *host, char_array *text, const char *source, const char *first) {
    bool ok = append_text(host, text, "#line 1\n");
    for (const char *at = first; ok && *at; at = next_line(at)) {
        if (!must_come_first(at)) continue;
        ok = append_span(host, text, source, at);
        source = past_line(at);
        for (const char *letter = at; ok && letter < source; letter++)
            if (line_break_length(letter) == 1) ok = append_text(host, text, "\n");
    }
    return ok && append_text(host, text, source);
}

// What is wrong with a source whose first directive would be at `first`, or NULL.
static const char *source_problem(const char *source, const char *first) {
    const char *version = directive_body(first, "version");
    if (!version) return "does not start with #version";
    if (strtol(version, NULL, 10) < 300) return "has a #version under 330 or 300 es";
    if (strlen(source) > 1u << 28) return "is over 256 MB";
    return strstr(source, SPLICED_MARK) ? "has been through gn_glsl already" : NULL;
}

bool gn_splice_glsl(gn_host *host, const char *source, char_array *text) {
    if (!source) return FAIL(host, GN_BAD_ARGUMENT, "gn_glsl: fragment_source is NULL");
    if (strncmp(source, "\xEF\xBB\xBF", 3) == 0) source += 3; // no compiler takes a BOM
    const char *first = skip_space_and_comments(source), *problem = source_problem(source, first);
    if (problem) return FAIL(host, GN_BAD_ARGUMENT, "gn_glsl: fragment_source %s", problem);
    text->count = 0;
    return append_preamble(host, text, first) && append_functions(host, text) &&
           append_body(host, text, source, first);
}
