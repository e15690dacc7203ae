/* OBJ. Assimp skips a line that is indented, follows a byte-order mark or a comment that ends in a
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
    return reader_keep_text(reader, tidy);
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

static const char *next_line(const char *line) {
    return strchr(line, '\n') + 1;
}

/* Fails on a vertex or face that Assimp would skip. Returns whether only some vertices have
 * colours. */
static bool check_lines(scene_reader *reader, reader_bytes text) {
    if (memchr(text.data, '\0', text.size))
        reader_fail(reader, "the file is corrupt or not UTF-8 text: it has a zero byte");
    int number = 1;
    bool faces = false, plain = false, colored = false;
    for (const char *line = (const char *)text.data; *line; line = next_line(line), number++) {
        bool vertex = starts_with_word(line, 'v'), face = starts_with_word(line, 'f');
        int count = vertex || face ? count_numbers(line) : 0;
        if (count < 0)
            reader_fail(reader, "line %d has a value that is not a finite number", number);
        if ((face && count < 3) || (vertex && count != 3 && count != 4 && count != 6))
            reader_fail(reader, "line %d is truncated or corrupt: a %s of %d numbers", number,
                        face ? "face" : "vertex", count);
        faces |= face;
        plain |= vertex && count == 3;
        colored |= vertex && count == 6;
    }
    if (!faces) reader_fail(reader, "the scene has no triangle mesh to draw: it has no faces");
    return plain && colored;
}

/* Assimp hands out the colours that it meets to the first vertices, so give each vertex one. */
static reader_bytes whiten_plain_vertices(scene_reader *reader, reader_bytes text) {
    GString *padded = g_string_sized_new(text.size);
    for (const char *line = (const char *)text.data; *line; line = next_line(line)) {
        bool plain = starts_with_word(line, 'v') && count_numbers(line) == 3;
        g_string_append_len(padded, line, next_line(line) - 1 - line);
        g_string_append(padded, plain ? " 1 1 1\n" : "\n");
    }
    return reader_keep_text(reader, padded);
}

void import_obj(scene_reader *reader, reader_bytes file) {
    reader_bytes text = import_tidy_text(reader, file);
    if (check_lines(reader, text)) text = whiten_plain_vertices(reader, text);
    importer in = import_open(reader, text, "obj");
    import_convert(&in, &AFFINE_IDENTITY);
}
