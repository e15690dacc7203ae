/* The only place where a scene's files are opened. Only regular files are, so a scene cannot make
 * the program wait on a pipe or read a device. */
#include "reader.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NAME_BYTES = 4096, MAX_FOLDERS_DROPPED = 32 };

static const char *why_unreadable(const struct stat *status) {
    if (S_ISDIR(status->st_mode)) return "it is a folder";
    if (!S_ISREG(status->st_mode)) return "it is a device, pipe or socket, not a regular file";
    if (status->st_size > SCENE_MAX_FILE_BYTES) return "it is past the limit of 2 GB";
    return NULL;
}

/* Mapped, so that a refusal costs only the bytes that it took to find the fault. If an editor
 * shortens the file meanwhile, the reader's process stops, which is an error like any other. */
GMappedFile *reader_map(const char *path, reader_bytes *bytes, const char **cause) {
    struct stat status;
    *cause = stat(path, &status) == 0 ? why_unreadable(&status) : g_strerror(errno);
    if (!*cause && access(path, R_OK) != 0) *cause = g_strerror(errno);
    if (*cause) return NULL;
    GMappedFile *file = g_mapped_file_new(path, FALSE, NULL);
    if (!file) {
        *cause = "it cannot be mapped into memory";
        return NULL;
    }
    size_t size = g_mapped_file_get_length(file);
    *bytes = (reader_bytes){(const uint8_t *)(size ? g_mapped_file_get_contents(file) : ""), size};
    return file;
}

/* The same for any two names that Windows or macOS takes for one file. */
static char *folded(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

/* A folder's entries by their folded names. */
static GHashTable *listing(scene_reader *reader, const char *folder) {
    GHashTable *entries = g_hash_table_lookup(reader->listings, folder);
    if (entries) return entries;
    entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(reader->listings, g_strdup(folder), entries);
    g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        g_hash_table_insert(entries, folded(name), g_strdup(name));
    return entries;
}

/* The path from folder through parts, in any letter case, or NULL. */
static char *follow(scene_reader *reader, const char *folder, char *const *parts) {
    g_autofree char *path = g_strdup(folder);
    for (; *parts; parts++) {
        char *next = g_build_filename(path, *parts, NULL);
        if (!g_file_test(next, G_FILE_TEST_EXISTS)) {
            g_free(next);
            g_autofree char *key = folded(*parts);
            const char *entry = g_hash_table_lookup(listing(reader, path), key);
            if (!entry) return NULL;
            next = g_build_filename(path, entry, NULL);
        }
        g_free(path);
        path = next;
    }
    return g_steal_pointer(&path);
}

/* Exporters write paths on the author's disk, so ever shorter ends of the path are tried beside the
 * scene, and last the "textures" folder that model sites put images in. */
static char *find(scene_reader *reader, const char *name) {
    g_autofree char *folder = g_path_get_dirname(reader->path);
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    int count = (int)g_strv_length(parts);
    if (count == 0) return NULL;
    char *path = follow(reader, name[0] == '/' ? "/" : folder, parts);
    for (int first = MAX(1, count - MAX_FOLDERS_DROPPED); !path && first < count; first++)
        path = follow(reader, folder, parts + first);
    return path ? path : follow(reader, folder, (char *[]){"textures", parts[count - 1], NULL});
}

reader_bytes reader_open(scene_reader *reader, const char *name, const char **cause) {
    *cause = g_strerror(ENOENT);
    bool searchable = reader->path && strnlen(name, MAX_NAME_BYTES) < MAX_NAME_BYTES;
    g_autofree char *path = searchable ? find(reader, name) : NULL;
    struct stat status;
    if (!path || stat(path, &status) != 0) return (reader_bytes){0};

    /* However many names a file goes by, it is read once. */
    g_autofree char *identity =
        g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    const reader_bytes *known = g_hash_table_lookup(reader->files, identity);
    if (known) return *known;
    reader_bytes bytes = {0};
    if (!reader_defer(reader, reader_map(path, &bytes, cause), (GDestroyNotify)g_mapped_file_unref))
        return bytes;
    reader->bytes_read += bytes.size;
    g_hash_table_insert(reader->files, g_steal_pointer(&identity), g_memdup2(&bytes, sizeof bytes));
    return bytes;
}
