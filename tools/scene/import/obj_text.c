/* Assimp skips an OBJ line that is indented, follows a byte-order mark or a comment that ends in a
 * backslash, or has a number such as ".5". A skipped vertex shifts every later face's corners. */
#include "import.h"

#include <string.h>

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool starts_with_word(const char *line, char letter) {
    return line[0] == letter && is_blank(line[1]);
}

static void append_numbers(GString *tidy, const char *line, const char *end) {
    enum { MAX_WORDS = 7 }; /* v x y z r g b; Assimp knows no alpha after them */
    const char *comment = memchr(line, '#', (size_t)(end - line)), *copied = line;
    if (comment) end = comment;
    int words = 1;
    for (const char *at = line + 1; at < end; at++) {
        if (!is_blank(at[-1]) || is_blank(*at)) continue;
        if (++words > MAX_WORDS && line[0] == 'v') {
            end = at;
        } else if (*at == '.') {
            g_string_append_c(g_string_append_len(tidy, copied, at - copied), '0');
            copied = at;
        }
    }
    g_string_append_len(tidy, copied, end - copied);
}

reader_bytes import_tidy_text(scene_reader *reader, reader_bytes text) {
    text = reader_skip_byte_order_mark(text);
    const char *at = (const char *)text.data, *end = at + text.size;
    while (end > at && strchr("\r\n", end[-1])) end--; /* and the zero byte that ZBrush ends with */
    GString *tidy = g_string_sized_new(text.size + 1);
    while (at < end) {
        while (at < end && is_blank(*at)) at++;
        const char *line = at;
        while (at < end && *at != '\n' && *at != '\r') at++;
        const char *stop = at;
        while (stop > line && is_blank(stop[-1])) stop--;
        if (at < end) at += at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;

        bool continued = stop > line && *line != '#' && stop[-1] == '\\';
        if (continued) stop--;
        if (stop > line && (*line == 'v' || *line == 'f'))
            append_numbers(tidy, line, stop);
        else if (stop > line && *line != '#')
            g_string_append_len(tidy, line, stop - line);
        g_string_append_c(tidy, continued && at < end ? ' ' : '\n');
    }
    size_t size = tidy->len;
    return (reader_bytes){reader_defer(reader, g_string_free(tidy, FALSE), g_free), size};
}

/* Of a line's words after the first, or -1 if one is not a number. */
static int count_numbers(const char *line) {
    int count = 0;
    for (const char *at = line + 1; *at != '\n'; at++) {
        if (!is_blank(at[-1]) || is_blank(*at)) continue;
        if (!g_ascii_isdigit(*at) && *at != '-' && *at != '+') return -1;
        count++;
    }
    return count;
}

void import_check_obj(scene_reader *reader, reader_bytes text) {
    if (memchr(text.data, '\0', text.size))
        reader_fail(reader, "the file is corrupt or not UTF-8 text: it has a zero byte");
    int number = 1, faces = 0;
    for (const char *line = (const char *)text.data; *line; line = strchr(line, '\n') + 1) {
        bool vertex = starts_with_word(line, 'v'), face = starts_with_word(line, 'f');
        int count = vertex || face ? count_numbers(line) : 0;
        if (count < 0) reader_fail(reader, "line %d has a value that is not a number", number);
        if ((face && count < 3) || (vertex && count != 3 && count != 4 && count != 6))
            reader_fail(reader, "line %d is truncated or corrupt: a %s of %d numbers", number,
                        face ? "face" : "vertex", count);
        faces += face;
        number++;
    }
    if (faces == 0) reader_fail(reader, "the scene has no triangle mesh to draw: it has no faces");
}
