/* What is particular to FBX, and to OBJ. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "import.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static void convert(import *in, const affine *root) {
    import_materials(in);
    import_meshes(in);
    import_nodes(in, root);
    import_cameras_and_lights(in);
    import_animations(in);
}

void import_obj(scene_reader *reader, reader_bytes file) {
    reader_bytes text = import_tidy_text(reader, file);
    import_check_obj(reader, text);
import in = import_open(reader, text, "obj");
    convert(&in, &AFFINE_IDENTITY);
}

static double setting(const import *in, const char *key, double fallback) {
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
static affine fbx_root(import *in) {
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

/* A binary array is its count, its encoding and its length in bytes, then the bytes. */
static bool has_partial_weight(scene_reader *reader, const uint8_t *array, const uint8_t *end) {
    enum { HEADER = 12, DEFLATED = 1 };
    if (end - array < HEADER) return false;
    size_t count = reader_u32(array), length = reader_u32(array + 8);
    size_t size = count * sizeof(double);
    if (length > (size_t)(end - array - HEADER) || count > SCENE_MAX_VERTICES) return false;
    double *weights = reader_scratch(reader, count, sizeof(double));
    const char *bytes = (const char *)array + HEADER;
    if (reader_u32(array + 4) == DEFLATED)
        stbi_zlib_decode_buffer((char *)weights, (int)size, bytes, (int)length);
    else
        memcpy(weights, bytes, MIN(size, length));
    for (size_t i = 0; i < count; i++)
        if (weights[i] != 100) return true;
    return false;
}

/* A blend shape's FullWeights are all 100, unless they mark in-between shapes or, from Blender,
 * scale the shape at each vertex. Assimp passes none of them on. */
static bool has_partial_shapes(scene_reader *reader, reader_bytes file) {
    const uint8_t *end = file.data + file.size;
    for (const uint8_t *at = file.data; (at = find_after(at, end, "\vFullWeightsd"));)
        if (has_partial_weight(reader, at, end)) return true;
    for (const uint8_t *at = file.data; (at = find_after(at, end, "FullWeights: *"));)
        if (end - at > 2 && at[0] != '0' && memcmp(at, "1 ", 2) != 0) return true;
    return false;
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
import in = import_open(reader, reader_skip_byte_order_mark(file), "fbx");
    affine root = fbx_root(&in);
    convert(&in, &root);
    if (has_partial_shapes(reader, file))
        reader_warn(reader, "blend shapes will look wrong: Assimp drops their per-vertex or "
                            "in-between weights; export the file as glTF");
}
