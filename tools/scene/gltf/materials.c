/* Materials, and the textures and images that they use. */
#include "gltf.h"

#include <math.h>

enum { FIRST_USE = 0, INDEX_SHIFT = 2 }; /* see gltf.scene_images */

static int read_image(gltf *g, int index) {
    const cJSON *image = g->images.items[index];
    const char *uri = gltf_string(g, image, "uri", NULL), *cause = NULL;
    int view = gltf_index(g, gltf_member(image, "bufferView"), g->views.count);
    reader_bytes bytes =
        view != SCENE_NONE ? gltf_view_bytes(g, view) : gltf_uri_bytes(g, image, &cause);
    if (uri && !g_str_has_prefix(uri, "data:"))
        return reader_add_image_file(g->reader, uri, bytes, cause);
    char *name = reader_defer(g->reader, g_strdup_printf("%d", index), g_free);
    return reader_add_image(g->reader, name, bytes);
}

static scene_sampler read_sampler(gltf *g, const cJSON *texture) {
    enum { NEAREST = 9728, LINEAR, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    int index = gltf_index(g, gltf_member(texture, "sampler"), g->samplers.count);
    const cJSON *json = index == SCENE_NONE ? NULL : g->samplers.items[index];
    int minified = gltf_whole(g, json, "minFilter", 0);
    scene_sampler sampler = {.nearest = gltf_whole(g, json, "magFilter", LINEAR) == NEAREST,
                             .no_mipmaps = minified == NEAREST || minified == LINEAR};
    for (int i = 0; i < 2; i++) {
        int wrap = gltf_whole(g, json, i == 0 ? "wrapS" : "wrapT", 0);
        if (wrap == CLAMP_TO_EDGE) sampler.wrap[i] = SCENE_CLAMP;
        if (wrap == MIRRORED_REPEAT) sampler.wrap[i] = SCENE_MIRROR;
    }
    return sampler;
}

static gltf_mapping read_mapping(gltf *g, const cJSON *info) {
    const cJSON *transform = gltf_extension(g, info, "KHR_texture_transform");
    float scale[2] = {1, 1}, offset[2] = {0, 0}, angle = gltf_float(g, transform, "rotation", 0);
    gltf_vector(g, transform, "scale", scale, 2);
    gltf_vector(g, transform, "offset", offset, 2);
    return (gltf_mapping){
        .textured = true,
        .set = gltf_whole(g, transform, "texCoord", gltf_whole(g, info, "texCoord", 0)),
        .matrix = {{cosf(angle) * scale[0], -sinf(angle) * scale[0]},
                   {sinf(angle) * scale[1], cosf(angle) * scale[1]},
                   {offset[0], offset[1]}}};
}

static bool same_mapping(const gltf_mapping *a, const gltf_mapping *b) {
    for (int i = 0; i < 6; i++)
        if (a->matrix[i / 2][i % 2] != b->matrix[i / 2][i % 2]) return false;
    return a->set == b->set;
}

/* A primitive has one set of coordinates, which the material's first texture decides. */
static scene_texture read_texture(gltf *g, const cJSON *info, gltf_mapping *mapping) {
    const scene_texture none = {.image = SCENE_NONE};
    if (!info) return none;
    gltf_mapping wanted = read_mapping(g, info);
    if (mapping->textured && !same_mapping(mapping, &wanted)) {
        reader_warn(g->reader, "a material's second set of texture coordinates is ignored");
        return none;
    }
    int index = gltf_index(g, gltf_require(g, info, "index"), g->textures.count);
    const cJSON *texture = g->textures.items[index];
    const cJSON *webp = gltf_extension(g, texture, "EXT_texture_webp");
    int image = gltf_index(g, gltf_member(webp ? webp : texture, "source"), g->images.count);
    if (image == SCENE_NONE) {
        reader_warn(g->reader, "texture %d is left out: it has no image of a known format", index);
        return none;
    }
    if (g->scene_images[image] == FIRST_USE)
        g->scene_images[image] = read_image(g, image) + INDEX_SHIFT;
    *mapping = wanted;
    return (scene_texture){g->scene_images[image] - INDEX_SHIFT, read_sampler(g, texture)};
}

static float read_share(gltf *g, const cJSON *object, const char *key, float fallback) {
    return fminf(fmaxf(gltf_float(g, object, key, fallback), 0), 1);
}

static void read_surface(gltf *g, const cJSON *json, scene_material *material,
                         gltf_mapping *mapping) {
    const cJSON *glossy = gltf_extension(g, json, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *pbr = glossy ? glossy : gltf_object(g, json, "pbrMetallicRoughness");
    gltf_vector(g, pbr, glossy ? "diffuseFactor" : "baseColorFactor", material->color, 4);
    for (int i = 0; i < 4; i++) material->color[i] = CLAMP(material->color[i], 0, 1);
    const cJSON *texture = gltf_object(g, pbr, glossy ? "diffuseTexture" : "baseColorTexture");
    material->color_texture = read_texture(g, texture, mapping);

    material->roughness = glossy ? 1 - read_share(g, pbr, "glossinessFactor", 1)
                                 : read_share(g, pbr, "roughnessFactor", 1);
    material->metallic = glossy ? 0 : read_share(g, pbr, "metallicFactor", 1);
    /* Beside a texture the factors are only upper bounds, usually 1, so take a typical surface. */
    if (gltf_member(pbr, glossy ? "specularGlossinessTexture" : "metallicRoughnessTexture")) {
        material->metallic = 0;
        material->roughness = glossy ? MAX(material->roughness, 0.6f) : material->roughness * 0.6f;
    }
}

static void read_emission(gltf *g, const cJSON *json, scene_material *material,
                          gltf_mapping *mapping) {
    float *emissive = material->emissive;
    gltf_vector(g, json, "emissiveFactor", emissive, 3);
    if (emissive[0] <= 0 && emissive[1] <= 0 && emissive[2] <= 0) return;
    const cJSON *texture = gltf_object(g, json, "emissiveTexture");
    material->emissive_texture = read_texture(g, texture, mapping);
    float strength = gltf_float(g, gltf_extension(g, json, "KHR_materials_emissive_strength"),
                                "emissiveStrength", 1);
    /* Without its texture, the whole surface would glow. */
    if (texture && material->emissive_texture.image == SCENE_NONE) strength = 0;
    for (int i = 0; i < 3; i++) emissive[i] = CLAMP(emissive[i], 0, 1) * MAX(strength, 0);
}

static void read_transmission(gltf *g, const cJSON *json, scene_material *material,
                              gltf_mapping *mapping) {
    const cJSON *glass = gltf_extension(g, json, "KHR_materials_transmission");
    material->transmission = read_share(g, glass, "transmissionFactor", 0);
    if (material->transmission == 0) return;
    scene_texture share = read_texture(g, gltf_object(g, glass, "transmissionTexture"), mapping);
    if (share.image == SCENE_NONE) return;
    int color = material->color_texture.image;
    material->filter_texture = color == SCENE_NONE ? share : material->color_texture;
    material->filter_texture.image =
        reader_add_masked_image(g->reader, color, share.image, READER_MASK_COLOR);
}

static scene_material read_material(gltf *g, const cJSON *json, gltf_mapping *mapping) {
    static const char *const ALPHA_MODES[] = {"OPAQUE", "MASK", "BLEND", NULL};
    scene_material material = scene_default_material();
    if (!json) return material;
    read_surface(g, json, &material, mapping);
    read_transmission(g, json, &material, mapping);
    read_emission(g, json, &material, mapping);
    material.alpha_mode = (scene_alpha_mode)gltf_choice(g, json, "alphaMode", ALPHA_MODES);
    material.alpha_cutoff = gltf_float(g, json, "alphaCutoff", material.alpha_cutoff);
    material.double_sided = cJSON_IsTrue(gltf_member(json, "doubleSided"));
    return material;
}

int gltf_read_material(gltf *g, int index, gltf_mapping *mapping) {
    int slot = index == SCENE_NONE ? g->materials.count : index;
    if (g->scene_materials[slot] == FIRST_USE) {
        const cJSON *json = index == SCENE_NONE ? NULL : g->materials.items[index];
        scene_material material = read_material(g, json, &g->mappings[slot]);
        g->scene_materials[slot] = scene_add_material(g->scene, &material) + INDEX_SHIFT;
    }
    *mapping = g->mappings[slot];
    return g->scene_materials[slot] - INDEX_SHIFT;
}
