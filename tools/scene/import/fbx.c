/* FBX: its axes and units, and warnings for what Assimp drops in silence. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "import.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static double setting(const importer *in, const char *key, double fallback) {
    const struct aiMetadata *settings = in->source->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        if (strcmp(settings->mKeys[i].data, key) != 0) continue;
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return fallback;
}

/* From the file's axes and units to glTF's. */
static affine fbx_root(importer *in) {
    static const char *const AXES[] = {"CoordAxis", "UpAxis", "FrontAxis"};
    static const char *const SIGNS[] = {"CoordAxisSign", "UpAxisSign", "FrontAxisSign"};
    in->unit = setting(in, "UnitScaleFactor", 1) / 100;
    affine root = {0};
    for (int i = 0; i < 3; i++) {
        double axis = setting(in, AXES[i], i);
        if (axis >= 0 && axis <= 2)
            root.columns[(int)axis][i] = copysign(in->unit, setting(in, SIGNS[i], 1));
    }
    if (!(in->unit > 0) || !isnormal(affine_determinant(&root)))
        reader_fail(in->reader, "the file's axes or units are corrupt");
    return root;
}

/* Just past the next match, or NULL. */
static const uint8_t *find_after(const uint8_t *from, const uint8_t *end, const char *text) {
    const uint8_t *match = memmem(from, (size_t)(end - from), text, strlen(text));
    return match ? match + strlen(text) : NULL;
}

typedef bool value_test(double value);

/* A binary array is its type, count, encoding and length in bytes, then the bytes. */
static bool in_binary_array(const uint8_t *array, const uint8_t *end, value_test *test) {
    enum { HEADER = 13, DEFLATED = 1, MOST_DEFLATION = 1032 };
    if (end - array < HEADER || (array[0] != 'd' && array[0] != 'i')) return false;
    size_t count = reader_u32(array + 1), length = reader_u32(array + 9);
    size_t size = count * (array[0] == 'd' ? sizeof(double) : sizeof(int32_t));
    if (length > (size_t)(end - array - HEADER) || size > MIN(MOST_DEFLATION * length, G_MAXINT))
        return false;
    g_autofree void *values = g_malloc0(size + 1);
    const char *bytes = (const char *)array + HEADER;
    if (reader_u32(array + 5) == DEFLATED)
        stbi_zlib_decode_buffer(values, (int)size, bytes, (int)length);
    else
        memcpy(values, bytes, MIN(size, length));
    for (size_t i = 0; i < count; i++)
        if (test(array[0] == 'd' ? ((double *)values)[i] : ((int32_t *)values)[i])) return true;
    return false;
}

/* A text array is ": *2 { a: 100,50 }". */
static bool in_text_array(const uint8_t *array, const uint8_t *end, value_test *test) {
    const uint8_t *close = end - array > 1 && *array == ':' ? find_after(array, end, "}") : NULL;
    const uint8_t *first = close ? find_after(array, close, "a:") : NULL;
    for (const char *at = (const char *)first; at;) {
        char *stop;
        double value = g_ascii_strtod(at, &stop);
        if (stop != at && test(value)) return true;
        at = *stop == ',' ? stop + 1 : NULL;
    }
    return false;
}

static bool in_any_array(reader_bytes file, const char *name, value_test *test) {
    const uint8_t *end = file.data + file.size;
    for (const uint8_t *at = file.data; (at = find_after(at, end, name));)
        if (in_binary_array(at, end, test) || in_text_array(at, end, test)) return true;
    return false;
}

/* A blend shape's FullWeights are all 100, unless they mark in-between shapes or, from Blender,
 * scale the shape at each vertex. */
static bool is_partial_weight(double percent) {
    return percent != 100;
}

static bool is_curved_key(double flags) {
    enum { LINEAR = 4 };
    return fabs(flags) <= G_MAXINT && !((int)flags & LINEAR);
}

static void warn_of_losses(const importer *in, reader_bytes file) {
    if (in_any_array(file, "FullWeights", is_partial_weight))
        reader_warn(in->reader, "blend shapes will look wrong: Assimp drops their per-vertex or "
                                "in-between weights; export the file as glTF");
    if (in->skips_frames && in_any_array(file, "KeyAttrFlags", is_curved_key))
        reader_warn(in->reader, "poses between keys are approximate: Assimp drops the animation's "
                                "curves; export the file with its animation baked");
}

static void check_fbx_version(scene_reader *reader, reader_bytes file) {
    enum { BINARY_VERSION_AT = 23, TEXT_HEAD = 1024, OLDEST = 7100 };
    char head[TEXT_HEAD + 1] = "";
    memcpy(head, file.data, MIN(file.size, TEXT_HEAD));
    const char *text = strstr(head, "FBXVersion:");
    long version = text ? strtol(text + strlen("FBXVersion:"), NULL, 10) : 0;
    if (g_str_has_prefix(head, "Kaydara FBX Binary"))
        version = (long)reader_u32((const uint8_t *)head + BINARY_VERSION_AT);
    if (version > 0 && version < OLDEST)
        reader_fail(reader, "FBX %ld.%ld is too old to read; export it as FBX 2011 (7.1) or later",
                    version / 1000, version / 100 % 10);
}

void import_fbx(scene_reader *reader, reader_bytes file) {
    check_fbx_version(reader, file);
    importer in = import_open(reader, reader_skip_byte_order_mark(file), "fbx");
    affine root = fbx_root(&in);
    import_convert(&in, &root);
    warn_of_losses(&in, file);
}
