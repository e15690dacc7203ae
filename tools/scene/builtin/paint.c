/* Textures, computed texel by texel, and the materials that use them. */
#include "paint.h"

vec4s paint_srgb(uint32_t srgb, float brightness) {
    vec3s bytes = XYZ((float)(srgb >> 16), (float)(srgb >> 8 & 255), (float)(srgb & 255));
    return glms_vec4(glms_vec3_scale(bytes, brightness / 255), 1);
}

vec3s paint_linear(uint32_t srgb) {
    vec4s color = paint_srgb(srgb, 1);
    return XYZ(powf(color.x, 2.2f), powf(color.y, 2.2f), powf(color.z, 2.2f));
}

float paint_hash(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x7f4a7c15U + 1;
    for (int round = 0; round < 2; round++) bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return (float)(bits >> 8) / (1 << 24);
}

static int wrapped(float cell, int period) {
    return ((int)cell % period + period) % period;
}

float paint_noise(float x, float y, int period) {
    float left = floorf(x), top = floorf(y), across = glm_smooth(x - left), rows[2];
    int x0 = wrapped(left, period), x1 = (x0 + 1) % period, y0 = wrapped(top, period);
    for (int i = 0; i < 2; i++) {
        int row = (y0 + i) % period;
        rows[i] = glm_lerp(paint_hash(x0, row), paint_hash(x1, row), across);
    }
    return glm_lerp(rows[0], rows[1], glm_smooth(y - top));
}

/* Tiling noise about 0, with that many cells across the texture. */
static float mottle(vec2s uv, int cells) {
    return paint_noise(uv.x * (float)cells, uv.y * (float)cells, cells) - 0.5f;
}

static float grain(vec2s uv) {
    return 0.09f * mottle(uv, 7) + 0.06f * mottle(uv, 31) + 0.06f * mottle(uv, 127);
}

static vec4s stone(vec2s uv) {
    return paint_srgb(0xffffff, 0.93f + grain(uv));
}

/* Courses of blocks of uneven length and tone, with worn edges and darker joints. */
static vec4s blocks(vec2s uv, int courses, int blocks_along, float variety) {
    float y = uv.y * (float)courses;
    int course = (int)y;
    float x = (uv.x + paint_hash(course, 7)) * (float)blocks_along;
    x += 0.7f * paint_noise(x, (float)course, blocks_along);
    int block = wrapped(x, blocks_along);
    float to_end = (0.5f - fabsf(x - floorf(x) - 0.5f)) / (float)blocks_along;
    float to_bed = (0.5f - fabsf(y - floorf(y) - 0.5f)) / (float)courses;
    float inside = PAINT_REPEAT * fminf(to_end, to_bed) + 0.012f * mottle(uv, 53);
    float tone = 0.98f - variety * paint_hash(block, course) + grain(uv);
    tone *= 0.72f + 0.22f * glm_smoothstep(0.002f, 0.018f, inside) + 0.06f * fminf(inside * 12, 1);
    float warmth = variety * paint_hash(course + 50, block);
    return (vec4s){{tone, tone * (1 - 0.15f * warmth), tone * (1 - 0.45f * warmth), 1}};
}

static vec4s masonry(vec2s uv) {
    return blocks(uv, 13, 6, 0.17f);
}

static vec4s paving(vec2s uv) {
    return blocks(uv, 6, 5, 0.09f);
}

static vec4s grass(vec2s uv) {
    float tone = 0.88f + 0.07f * mottle(uv, 11) + 0.1f * mottle(uv, 47) + 0.16f * mottle(uv, 127);
    return (vec4s){{tone + 0.08f * mottle(uv, 5), tone, tone, 1}};
}

/* A spray of pointed leaves on a sunflower's spiral, each facing outwards. */
static vec4s leaves(vec2s uv) {
    const int count = 17;
    const float golden_angle = 2.39996f, half_length = 0.115f, half_width = 0.052f;
    vec2s point = glms_vec2_subs(uv, 0.5f);
    for (int i = 0; i < count; i++, point = glms_vec2_rotate(point, golden_angle)) {
        float along = (point.x - 0.38f * sqrtf((float)i / (float)count)) / half_length;
        if (fabsf(point.y) < half_width * (1 - along * along))
            return paint_srgb(0xffffff, (point.y > 0 ? 1 : 0.92f) - 0.2f * paint_hash(i, 3));
    }
    return (vec4s){{0.85f, 0.85f, 0.85f, 0}};
}

static int add_image(scene_model *scene, paint_pattern pattern, int width, int height) {
    scene_image image = {width, height, scene_alloc(scene, (size_t)width * (size_t)height, 4)};
    uint8_t *texel = image.rgba;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            vec4s color =
                pattern(XY(((float)x + 0.5f) / (float)width, ((float)y + 0.5f) / (float)height));
            for (int i = 0; i < 4; i++) *texel++ = (uint8_t)(glm_clamp_zo(color.raw[i]) * 255.9f);
        }
    return scene_add_image(scene, &image);
}

void paint_materials(scene_model *scene) {
    static const struct {
        paint_pattern pattern;
        int width, height;
    } textures[FINISH_COUNT] = {
        [MASONRY] = {masonry, 512, 512}, [STONE] = {stone, 256, 256},
        [PAVING] = {paving, 512, 512},   [GRASS] = {grass, 256, 256},
        [LEAVES] = {leaves, 128, 128},   [GLASS] = {glass_pattern, 800, 400}};
    for (int i = 0; i < FINISH_COUNT; i++) {
        scene_material material = scene_default_material();
        if (textures[i].pattern)
            material.color_texture.image =
                add_image(scene, textures[i].pattern, textures[i].width, textures[i].height);
        scene_add_material(scene, &material);
    }
    scene_material *materials = scene->materials;
    materials[METAL].roughness = 0.45f;
    materials[LEAVES].alpha_mode = SCENE_MASK;
    /* A leaf then has one outline, for the camera, the shadow maps and the ray tracer alike. */
    materials[LEAVES].color_texture.sampler.no_mipmaps = true;
    materials[LEAVES].double_sided = materials[GLASS].double_sided = true;
    materials[GLASS].transmission = 1;
    materials[GLASS].roughness = 0.3f;
    /* Daylight shines in the glass even where the sun does not. */
    materials[GLASS].emissive_texture = materials[GLASS].color_texture;
    glm_vec3_fill(materials[GLASS].emissive, 0.14f);
    glm_vec3_copy((vec3){3, 1.1f, 0.15f}, materials[FLAME].emissive);
}

bool paint_is_textured(const scene_model *scene, finish finish) {
    return scene->materials[finish].color_texture.image != SCENE_NONE;
}
