/* Materials. Neither format says which side of a face is seen, so both are. */
#include "import.h"

#include <assimp/material.h>
#include <math.h>
#include <string.h>

static float read_share(const struct aiMaterial *source, const char *key, unsigned type,
                        unsigned index, float fallback) {
    float value = fallback;
    aiGetMaterialFloatArray(source, key, type, index, &value, NULL);
    return fminf(fmaxf(value, 0), 1);
}

static void read_color(const struct aiMaterial *source, const char *key, unsigned type,
                       unsigned index, float rgb[3]) {
    aiGetMaterialFloatArray(source, key, type, index, rgb, &(unsigned){3});
    for (int i = 0; i < 3; i++) rgb[i] = fminf(fmaxf(rgb[i], 0), 1);
}

static int read_image(importer *in, const char *path) {
    const char *name = reader_defer(in->reader, g_strdup(path), g_free), *cause = NULL;
    reader_bytes bytes = {0};
    for (unsigned i = 0; i < in->source->mNumTextures; i++) {
        const struct aiTexture *embedded = in->source->mTextures[i];
        if (embedded->mHeight == 0 && strcmp(embedded->mFilename.data, name) == 0)
            bytes = (reader_bytes){(const uint8_t *)embedded->pcData, embedded->mWidth};
    }
    if (!bytes.data) bytes = reader_open(in->reader, name, &cause);
    return reader_add_image_file(in->reader, name, bytes, cause);
}

/* Sets the mapping if the material has such a texture. */
static scene_texture read_texture(importer *in, const struct aiMaterial *source,
                                  enum aiTextureType type, import_mapping *mapping) {
    struct aiString path;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    unsigned set = 0;
    scene_texture texture = {.image = SCENE_NONE};
    if (aiGetMaterialTexture(source, type, 0, &path, NULL, &set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        path.length == 0)
        return texture;
    texture.image = read_image(in, path.data);
    for (int i = 0; i < 2; i++)
        if (modes[i] == aiTextureMapMode_Clamp) texture.sampler.wrap[i] = SCENE_CLAMP;
    *mapping = (import_mapping){.set = set, .transform.mScaling = {1, 1}};
    aiGetMaterialUVTransform(source, AI_MATKEY_UVTRANSFORM(type, 0), &mapping->transform);
    return texture;
}

static void read_opacity(importer *in, const struct aiMaterial *source, scene_texture mask,
                         scene_material *material) {
    /* Exporters disagree on which end of the scale is clear, and nobody means an unseen surface. */
    float opacity = read_share(source, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        material->color[3] = opacity;
        material->alpha_mode = SCENE_BLEND;
    }
    if (mask.image == SCENE_NONE) return;
    if (material->alpha_mode == SCENE_OPAQUE) material->alpha_mode = SCENE_MASK;
    int color = material->color_texture.image;
    if (color == SCENE_NONE) material->color_texture = mask;
    material->color_texture.image =
        reader_add_masked_image(in->reader, color, mask.image, READER_MASK_ALPHA);
}

static scene_material read_material(importer *in, const struct aiMaterial *source,
                                    import_mapping *mapping) {
    scene_material material = scene_default_material();
    material.double_sided = true;
    /* The last of these that is there decides the mapping. */
    material.emissive_texture = read_texture(in, source, aiTextureType_EMISSIVE, mapping);
    scene_texture mask = read_texture(in, source, aiTextureType_OPACITY, mapping);
    bool physical = aiGetMaterialTextureCount(source, aiTextureType_BASE_COLOR) > 0;
    material.color_texture = read_texture(
        in, source, physical ? aiTextureType_BASE_COLOR : aiTextureType_DIFFUSE, mapping);

    /* Modelling programs put a texture in the colour's place, and leave the colour as it was. */
    if (material.color_texture.image == SCENE_NONE)
        read_color(source, AI_MATKEY_COLOR_DIFFUSE, material.color);
    if (material.emissive_texture.image != SCENE_NONE)
        for (int i = 0; i < 3; i++) material.emissive[i] = 1;
    else if (aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE) == 0)
        read_color(source, AI_MATKEY_COLOR_EMISSIVE, material.emissive);
    material.roughness = read_share(source, AI_MATKEY_ROUGHNESS_FACTOR, 0.6f);
    material.metallic = read_share(source, AI_MATKEY_METALLIC_FACTOR, 0);
    read_opacity(in, source, mask, &material);
    return material;
}

void import_materials(importer *in) {
    unsigned count = in->source->mNumMaterials;
    in->mappings = reader_scratch(in->reader, count, sizeof *in->mappings);
    for (unsigned i = 0; i < count; i++) {
        in->mappings[i].set = AI_MAX_NUMBER_OF_TEXTURECOORDS; /* none */
        scene_material material = read_material(in, in->source->mMaterials[i], &in->mappings[i]);
        scene_add_material(in->scene, &material);
    }
}
