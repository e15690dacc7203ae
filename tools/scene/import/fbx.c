/* FBX: its axes and units, and warnings for what Assimp drops in silence. */
#include "fbx_arrays.h"
#include "import.h"

#include <math.h>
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

static bool in_any_array(reader_bytes file, const char *name, bool (*test)(double number)) {
    const uint8_t *end = file.data + file.size;
    for (const uint8_t *at = file.data; (at = fbx_find_after(at, end, name));) {
        g_autoptr(GArray) numbers = fbx_read_array(at, end);
        for (guint i = 0; i < numbers->len; i++)
            if (test(g_array_index(numbers, double, i))) return true;
    }
    return false;
}

/* The FullWeights that fbx_mend_shapes leaves are all 100, unless they mark in-between shapes. */
static bool is_partial_weight(double percent) {
    return percent != 100;
}

static bool is_curved_key(double flags) {
    enum { LINEAR = 4 };
    return fabs(flags) <= G_MAXINT && !((int)flags & LINEAR);
}

static void warn_of_losses(const importer *in, reader_bytes file) {
    if (in_any_array(file, "FullWeights", is_partial_weight))
        reader_warn(in->reader, "blend shapes will look wrong: Assimp cannot play in-between "
                                "shapes; export the file as glTF");
    if (in->skips_frames && in_any_array(file, "KeyAttrFlags", is_curved_key))
        reader_warn(in->reader, "poses between keys are approximate: Assimp drops the animation's "
                                "curves; export the file with its animation baked");
}

static void check_fbx_version(scene_reader *reader, reader_bytes file) {
    enum { TEXT_HEAD = 1024, OLDEST = 7100 };
    char head[TEXT_HEAD + 1] = "";
    memcpy(head, file.data, MIN(file.size, TEXT_HEAD));
    const char *text = strstr(head, "FBXVersion:");
    long version = text ? strtol(text + strlen("FBXVersion:"), NULL, 10) : 0;
    if (fbx_is_binary(file)) version = (long)reader_u32(file.data + FBX_VERSION_AT);
    if (version > 0 && version < OLDEST)
        reader_fail(reader, "FBX %ld.%ld is too old to read; export it as FBX 2011 (7.1) or later",
                    version / 1000, version / 100 % 10);
}

void import_fbx(scene_reader *reader, reader_bytes file) {
    check_fbx_version(reader, file);
    file = fbx_mend_shapes(reader, reader_skip_byte_order_mark(file));
    importer in = import_open(reader, file, "fbx");
    affine root = fbx_root(&in);
    import_convert(&in, &root);
    warn_of_losses(&in, file);
}
