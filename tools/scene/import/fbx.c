/* FBX: its versions, axes and units. */
#include "fbx_edit.h"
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

static void warn_of_ignored_features(scene_reader *reader, reader_bytes file) {
    static const char *const FEATURES[][2] = {
        {"VertexCacheDeformer", "vertex caches are ignored"},
        {"DualQuaternion", "dual quaternion skins are blended linearly"}};
    for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++)
        if (fbx_find_after(file.data, file.data + file.size, FEATURES[i][0]))
            reader_warn(reader, "%s", FEATURES[i][1]);
}

void import_fbx(scene_reader *reader, reader_bytes file) {
    check_fbx_version(reader, file);
    file = fbx_mend(reader, reader_skip_byte_order_mark(file));
    importer in = import_open(reader, file, "fbx");
    affine root = fbx_root(&in);
    import_convert(&in, &root);
    warn_of_ignored_features(reader, file);
}
