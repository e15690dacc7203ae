/* The only place where a scene's files are opened. Only regular files are, so a scene cannot make
 * the program wait on a pipe or read a device. */
#include "reader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NAME_BYTES = 4096, MAX_FOLDERS_DROPPED = 32 };

static const char *why_unreadable(const struct stat *status) {
    if (S_ISDIR(status->st_mode)) return "it is a folder";
    if (!S_ISREG(status->st_mode)) return "it is a device, pipe or socket, not a regular file";
    if (status->st_size > SCENE_MAX_FILE_BYTES) return "it is past the limit of 2 GB";
    return NULL;
}

reader_bytes reader_read_path(const char *path, const char **cause) {
    struct stat status;
    *cause = stat(path, &status) == 0 ? why_unreadable(&status) : g_strerror(errno);
    FILE *file = *cause ? NULL : fopen(path, "rbe");
    if (!file) {
        if (!*cause) *cause = g_strerror(errno);
        return (reader_bytes){0};
    }
    /* Read and not mapped, since an editor may rewrite the file meanwhile. */
    uint8_t *data = g_malloc((size_t)status.st_size + 1);
    size_t size = fread(data, 1, (size_t)status.st_size, file);
    if (ferror(file)) {
        *cause = g_strerror(errno);
        g_clear_pointer(&data, g_free);
    }
    fclose(file);
    return (reader_bytes){data, size};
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
    reader_bytes bytes = reader_read_path(path, cause);
    if (!bytes.data) return bytes;
    reader_defer(reader, (void *)bytes.data, g_free);
    reader->bytes_read += bytes.size;
    g_hash_table_insert(reader->files, g_steal_pointer(&identity), g_memdup2(&bytes, sizeof bytes));
    return bytes;
}
