#include "surface.h"

bool surface_is_translucent(const scene_material *material) {
    return material->alpha_mode == SCENE_BLEND || material->transmission > 0;
}

vec4s surface_attribute(const surface_point *point, const float *values, size_t width) {
    const uint32_t *corners = &point->primitive->indices[3 * point->triangle];
    const float *a = values + width * corners[0], *b = values + width * corners[1];
    const float *c = values + width * corners[2];
    vec4s value = {{0}};
    for (size_t i = 0; i < width; i++)
        value.raw[i] = a[i] + point->u * (b[i] - a[i]) + point->v * (c[i] - a[i]);
    return value;
}

static size_t wrapped(float texel, int size, scene_wrap wrap) {
    float length = (float)size, period = wrap == SCENE_MIRROR ? 2 * length : length;
    if (wrap != SCENE_CLAMP) texel -= period * floorf(texel / period);
    if (wrap == SCENE_MIRROR && texel >= length) texel = period - 1 - texel;
    return (size_t)fminf(fmaxf(texel, 0), length - 1); /* NaN becomes 0 */
}

static vec4s texel_at(const scene_image *image, const scene_sampler *sampler, float x, float y,
                      bool with_color) {
    size_t column = wrapped(x, image->width, sampler->wrap[0]);
    size_t row = wrapped(y, image->height, sampler->wrap[1]);
    const uint8_t *bytes = &image->rgba[4 * (row * (size_t)image->width + column)];
    vec4s texel = {{0, 0, 0, (float)bytes[3] / 255}};
    for (int i = 0; with_color && i < 3; i++) texel.raw[i] = scene_from_srgb((float)bytes[i] / 255);
    return texel;
}

/* A ray has no footprint, so it reads the finest level. */
static vec4s sample(const scene_image *image, const scene_sampler *sampler, vec4s uv,
                    bool with_color) {
    float x = uv.x * (float)image->width, y = uv.y * (float)image->height;
    if (sampler->nearest) return texel_at(image, sampler, floorf(x), floorf(y), with_color);
    float left = floorf(x - 0.5f), top = floorf(y - 0.5f);
    vec4s rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = glms_vec4_lerp(texel_at(image, sampler, left, top + (float)i, with_color),
                                 texel_at(image, sampler, left + 1, top + (float)i, with_color),
                                 x - 0.5f - left);
    return glms_vec4_lerp(rows[0], rows[1], y - 0.5f - top);
}

static vec4s base_color(const surface_point *point, const scene_material *material) {
    const scene_primitive *primitive = point->primitive;
    const scene_texture *texture = scene_filter_texture(material);
    const float *factor = material->color;
    vec4s color = {{factor[0], factor[1], factor[2], factor[3]}};
    if (primitive->colors)
        color = glms_vec4_mul(color, surface_attribute(point, primitive->colors, 4));
    if (texture->image == SCENE_NONE || !primitive->uvs) return color;
    return glms_vec4_mul(color, sample(&point->scene->images[texture->image], &texture->sampler,
                                       surface_attribute(point, primitive->uvs, 2),
                                       material->transmission > 0));
}

vec3s surface_transmittance(const surface_point *point) {
    const scene_material *material = &point->scene->materials[point->primitive->material];
    vec4s color = base_color(point, material);
    float alpha = 1;
    if (material->alpha_mode == SCENE_BLEND) alpha = glm_clamp_zo(color.w);
    if (material->alpha_mode == SCENE_MASK && color.w < material->alpha_cutoff) alpha = 0;
    return glms_vec3_adds(glms_vec3_scale(glms_vec3(color), alpha * material->transmission),
                          1 - alpha);
}
