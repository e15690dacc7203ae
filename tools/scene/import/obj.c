/* OBJ. Assimp skips a line that is indented, follows a byte-order mark or a comment that ends in a
 * backslash, or has a number such as ".5". A skipped vertex shifts every later face's corners. */
#include "import.h"

#include <stdlib.h>
#include <string.h>

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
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

/* Objects become groups, since Assimp compares each object's name with all the others. */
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
        else if (stop > line + 1 && *line == 'o' && is_blank(line[1]))
            g_string_append_len(g_string_append_c(tidy, 'g'), line + 1, stop - line - 1);
        else if (stop > line && *line != '#')
            g_string_append_len(tidy, line, stop - line);
        g_string_append_c(tidy, continued && at < end ? ' ' : '\n');
    }
    return reader_keep_text(reader, tidy);
}

enum { POSITIONS, UVS, NORMALS, LISTS, FACES = LISTS, LINES, POINTS, OTHER };
static const char *const NOUNS[] = {"vertex", "texture coordinate", "normal", "face"};

static int kind_of(const char *line) {
    static const char *const KEYWORDS[] = {"v", "vt", "vn", "f", "l", "p"};
    size_t length = strcspn(line, " \t\n");
    for (int kind = 0; kind < OTHER; kind++)
        if (length == strlen(KEYWORDS[kind]) && memcmp(line, KEYWORDS[kind], length) == 0)
            return kind;
    return OTHER;
}

/* Moves from within a word to the start of the next. False at the end of the line. */
static bool next_word(const char **at) {
    while (!is_blank(**at) && **at != '\n') ++*at;
    while (is_blank(**at)) ++*at;
    return **at != '\n';
}

/* What the lines so far hold. */
typedef struct census {
    scene_reader *reader;
    int line;
    long counts[OTHER];
    long highest[LISTS]; /* index into each list, from 1 */
    int highest_line[LISTS];
    bool plain, colored; /* there are such vertices */
} census;

static int count_numbers(const census *seen, const char *at) {
    int count = 0;
    for (; next_word(&at); count++) {
        const char *end = at + strspn(at, "0123456789+-.,eE");
        if (g_ascii_isalpha(*at) || !strchr(" \t\n", *end) || strchr("+-eE", end[-1]))
            reader_fail(seen->reader,
                        "line %d has a value that is cut short or not a finite number", seen->line);
    }
    return count;
}

/* Notes the indices of a corner such as 1/2/3 or 1//3. Returns a bit for each list that it uses. */
static unsigned read_corner(census *seen, const char *at) {
    unsigned lists = 0;
    for (int list = 0; list < LISTS; list++) {
        if (*at == '-' || (*at >= '1' && *at <= '9')) { /* Assimp misreads 01 and +1 */
            long index = strtol(at, (char **)&at, 10);
            if (index < 0) index += seen->counts[list] + 1;
            if (index < 1) return 0;
            if (index > seen->highest[list]) seen->highest_line[list] = seen->line;
            seen->highest[list] = MAX(seen->highest[list], index);
            lists |= 1u << list;
        }
        if (*at != '/') break;
        at++;
    }
    return strchr(" \t\n", *at) ? lists : 0;
}

static int count_corners(census *seen, const char *at) {
    int count = 0;
    for (unsigned first = 0; next_word(&at); count++) {
        unsigned lists = read_corner(seen, at);
        if (count == 0) first = lists;
        if (lists != first || !(lists & 1u << POSITIONS))
            reader_fail(seen->reader,
                        "line %d is truncated or corrupt: corner %d has a bad or missing index",
                        seen->line, count + 1);
    }
    return count;
}

static void check_line(census *seen, const char *line) {
    int kind = kind_of(line);
    if (kind == OTHER) return;
    int count = kind < LISTS ? count_numbers(seen, line) : count_corners(seen, line);
    if (kind <= FACES && (count < (kind == UVS ? 2 : 3) || (kind == POSITIONS && count == 5)))
        reader_fail(seen->reader, "line %d is truncated or corrupt: a %s of %d numbers", seen->line,
                    NOUNS[kind], count);
    seen->counts[kind]++;
    seen->plain |= kind == POSITIONS && count == 3;
    seen->colored |= kind == POSITIONS && count == 6;
}

static const char *next_line(const char *line) {
    return strchr(line, '\n') + 1;
}

/* Fails on whatever Assimp would skip or guess at. */
static census check_lines(scene_reader *reader, reader_bytes text) {
    if (memchr(text.data, '\0', text.size))
        reader_fail(reader, "the file is corrupt or not UTF-8 text: it has a zero byte");
    census seen = {.reader = reader, .line = 1};
    for (const char *line = (const char *)text.data; *line; line = next_line(line), seen.line++)
        check_line(&seen, line);
    if (!seen.counts[FACES])
        reader_fail(reader,
                    "the file has %ld vertices and no faces: it is truncated, or not a mesh",
                    seen.counts[POSITIONS]);
    for (int list = 0; list < LISTS; list++)
        if (seen.highest[list] > seen.counts[list])
            reader_fail(reader, "the file is truncated or corrupt: line %d uses %s %ld of %ld",
                        seen.highest_line[list], NOUNS[list], seen.highest[list],
                        seen.counts[list]);
    if (seen.highest[POSITIONS] < seen.counts[POSITIONS])
        reader_warn(reader, "the file may be truncated: no face uses a vertex after %ld of %ld",
                    seen.highest[POSITIONS], seen.counts[POSITIONS]);
    return seen;
}

/* Assimp hands out the colours that it meets to the first vertices, so give each vertex one. */
static reader_bytes whiten_plain_vertices(const census *seen, reader_bytes text) {
    GString *padded = g_string_sized_new(text.size);
    for (const char *line = (const char *)text.data; *line; line = next_line(line)) {
        bool plain = kind_of(line) == POSITIONS && count_numbers(seen, line) == 3;
        g_string_append_len(padded, line, next_line(line) - 1 - line);
        g_string_append(padded, plain ? " 1 1 1\n" : "\n");
    }
    return reader_keep_text(seen->reader, padded);
}

void import_obj(scene_reader *reader, reader_bytes file) {
    reader_bytes text = import_tidy_text(reader, file);
    census seen = check_lines(reader, text);
    if (seen.plain && seen.colored) text = whiten_plain_vertices(&seen, text);
    importer in = import_open(reader, text, "obj");
    import_convert(&in, &AFFINE_IDENTITY);
}
