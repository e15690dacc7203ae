// The pose's lights, as gnomon and the shaders take them.
#include "internal.h"

float luminance(const float color[3]) {
    return 0.2126f * color[0] + 0.7152f * color[1] + 0.0722f * color[2];
}

void lights_init(light_set *set) {
    set->lights = g_array_new(FALSE, FALSE, sizeof(gn_light));
    set->packed = g_array_new(FALSE, FALSE, sizeof(packed_light));
    set->grid.built_for = g_array_new(FALSE, FALSE, sizeof(packed_light));
}

void lights_free(light_set *set) {
    g_array_unref(set->lights);
    g_array_unref(set->packed);
    g_array_unref(set->grid.built_for);
    glDeleteTextures(1, &set->grid.lights);
    glDeleteTextures(1, &set->grid.cells);
}

gn_light render_describe_light(const scene_posed_light *posed, const render_settings *settings) {
    static const gn_light_type types[] = {
        [SCENE_SUN] = GN_SUN, [SCENE_SPOT] = GN_SPOT, [SCENE_POINT] = GN_POINT};
    const scene_light *source = &posed->light;
    gn_light light = {.type = types[source->type],
                      .technique = settings->technique,
                      .size = source->size,
                      .range = source->type == SCENE_SUN ? 0 : source->range,
                      .cone = source->cone,
                      .inner_cone = source->inner_cone,
                      .intensity = source->intensity,
                      .strength = settings->strength};
    memcpy(light.position, posed->position, sizeof light.position);
    memcpy(light.direction, posed->direction, sizeof light.direction);
    memcpy(light.color, source->color, sizeof light.color);
    if (settings->pass == RENDER_SHADOW) glm_vec3_fill(light.color, luminance(source->color));
    return light;
}

static packed_light pack(gn_light *light) {
    packed_light packed = {.aim[3] = 1};
    glm_vec3_scale(light->color, light->intensity, packed.color);
    if (light->type == GN_SUN) {
        glm_vec3_negate_to(light->direction, packed.place);
        return packed;
    }
    glm_vec4(light->position, light->range > 0 ? 1 / glm_pow2(light->range) : 0, packed.place);
    packed.color[3] = 1;
    if (light->type == GN_SPOT) {
        const float scale = 1 / fmaxf(cosf(light->inner_cone) - cosf(light->cone), 0.001f);
        glm_vec3_scale(light->direction, -scale, packed.aim);
        packed.aim[3] = -cosf(light->cone) * scale;
    }
    return packed;
}

static float sunlight(const gn_light *light) {
    return light->type == GN_SUN ? luminance(light->color) * light->intensity : 0;
}

void lights_update(light_set *set, const scene_pose *pose, const render_settings *settings) {
    float brightest = 0;
    g_array_set_size(set->lights, 0);
    for (int i = 0; i < pose->light_count; i++) {
        gn_light light = render_describe_light(&pose->lights[i], settings);
        light.id = (uint32_t)i + 1;
        if (settings->only_light && settings->only_light != i + 1) continue;
        if (light.intensity * luminance(light.color) <= 0) continue;
        g_array_insert_val(set->lights, sunlight(&light) > brightest ? 0 : set->lights->len, light);
        brightest = fmaxf(brightest, sunlight(&light));
    }
    g_array_set_size(set->packed, set->lights->len);
    for (guint i = 0; i < set->lights->len; i++)
        g_array_index(set->packed, packed_light, i) =
            pack(&g_array_index(set->lights, gn_light, i));

    set->has_sun = brightest > 0;
    const int lamps = (int)set->lights->len - set->has_sun;
    set->gridded = lamps > MAX_DIRECT_LAMPS;
    set->direct_lamps = set->gridded ? 0 : lamps;
    if (set->gridded) light_grid_update(&set->grid, set, set->has_sun);
}
