/* Runs Assimp on bytes in memory. It asks for every file through here, and opens none itself. */
#include "import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct file_system {
    scene_reader *reader;
    const char *name; /* of the scene's file, as Assimp knows it */
    reader_bytes bytes;
    const char *missing, *cause; /* the first MTL file not found since the last one that was */
} file_system;

typedef struct memory_file {
    struct aiFile file;
    reader_bytes bytes;
    size_t place;
} memory_file;

static size_t read_file(struct aiFile *file, char *to, size_t size, size_t count) {
    memory_file *memory = (memory_file *)file;
    count = size == 0 ? 0 : MIN(count, (memory->bytes.size - memory->place) / size);
    memcpy(to, memory->bytes.data + memory->place, count * size);
    memory->place += count * size;
    return count;
}

static size_t tell_file(struct aiFile *file) {
    return ((memory_file *)file)->place;
}

static size_t measure_file(struct aiFile *file) {
    return ((memory_file *)file)->bytes.size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    if (origin == aiOrigin_CUR) offset += tell_file(file);
    if (origin == aiOrigin_END) offset += measure_file(file);
    if (offset > measure_file(file)) return aiReturn_FAILURE;
    ((memory_file *)file)->place = offset;
    return aiReturn_SUCCESS;
}

static reader_bytes open_mtl(file_system *system, const char *name) {
    const char *cause;
    reader_bytes bytes = reader_open(system->reader, name, &cause);
    if (bytes.data) {
        system->missing = NULL;
        return import_tidy_text(system->reader, bytes);
    }
    if (!system->missing) {
        system->missing = reader_defer(system->reader, g_strdup(name), g_free);
        system->cause = cause;
    }
    return bytes;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    file_system *system = (file_system *)io->UserData;
    reader_bytes bytes = strcmp(name, system->name) == 0 ? system->bytes : open_mtl(system, name);
    if (!bytes.data) return NULL;
    memory_file memory = {.file = {.ReadProc = read_file,
                                   .TellProc = tell_file,
                                   .FileSizeProc = measure_file,
                                   .SeekProc = seek_file},
                          .bytes = bytes};
    return reader_defer(system->reader, g_memdup2(&memory, sizeof memory), g_free);
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    (void)file;
}

static void release_import(void *source) {
    aiReleaseImport(source);
}

/* Assimp goes by the extension, and finds a lost MTL file by the stem. */
static const char *name_for_assimp(scene_reader *reader, const char *extension) {
    g_autofree char *stem = g_path_get_basename(reader->path ? reader->path : "scene");
    char *dot = strrchr(stem, '.');
    if (dot) *dot = '\0';
    g_strdelimit(stem, "\\%", '_');
    return reader_defer(reader, g_strdup_printf("%s.%s", g_strchug(stem), extension), g_free);
}

/* When part of an FBX file cannot be read, Assimp logs that and goes on without it. Real files lack
 * optional parts, so only a bad number or index counts as corruption. */
typedef struct losses {
    scene_reader *reader;
    char corruption[300];
} losses;

static void note_loss(const char *line, char *user) {
    losses *lost = (losses *)user;
    const char *parser = strstr(line, "FBX-Parser"),
               *fault = parser ? parser : strstr(line, "FBX-DOM");
    if (!g_str_has_prefix(line, "Error") || !fault) return;
    int length = (int)strcspn(fault, "\n");
    if (strstr(fault, "out of range") || (parser && !strstr(fault, "required element")))
        g_snprintf(lost->corruption, sizeof lost->corruption, "%.*s", length, fault);
    else
        reader_warn(lost->reader, "Assimp left out part of the file (%.*s)", length, fault);
}

importer import_open(scene_reader *reader, reader_bytes file, const char *extension) {
    file_system system = {reader, name_for_assimp(reader, extension), .bytes = file};
    struct aiFileIO io = {open_file, close_file, (aiUserData)&system};
    losses lost = {.reader = reader};
    struct aiLogStream log = {note_loss, (char *)&lost};
    aiAttachLogStream(&log);
    const struct aiScene *source = aiImportFileEx(system.name, aiProcess_Triangulate, &io);
    aiDetachLogStream(&log);
    reader_defer(reader, (void *)source, release_import);
    if (!source || !source->mRootNode || *lost.corruption)
        reader_fail(reader, "the file is truncated or corrupt (%.300s)",
                    source ? lost.corruption : aiGetErrorString());
    if (system.missing)
        reader_warn(reader, "materials %.300s are left out: %s", system.missing, system.cause);
    return (importer){.reader = reader, .scene = reader->scene, .source = source, .unit = 1};
}

void import_convert(importer *in, const affine *root) {
    import_materials(in);
    import_meshes(in);
    import_nodes(in, root);
    import_cameras_and_lights(in);
    import_animations(in);
}
