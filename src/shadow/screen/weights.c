#include "shadow/screen/weights.h"

#include "shaders.h"
#include "shadow/screen/classify.h"

static const program_source total_program = {
    "total",
    {SQUARE_PIECES, GLSL_table, GLSL_patch, GLSL_total_vert},
    {SURFACE_PIECES, GLSL_table, GLSL_brightness, GLSL_total_frag}};

static double brightest_channel(const gn_light *given) {
    return greater(given->color[0], greater(given->color[1], given->color[2]));
}

static bool has_glass(const screen_pass *pass) {
    face_walk walk = faces_of_pass(pass);
    for (const face_maps *maps; (maps = next_face(&walk));)
        if (gn_face_options(walk.owner, maps) & GN_GLASS) return true;
    return false;
}

void gn_choose_weighting(screen_pass *pass) {
    double ambient = v3_length(v3_from(pass->request->ambient)), brightest = ambient;
    if (!pass->light_count) return;
    bool weighted = pass->light_count > 1 || ambient > 0 || pass->shot->shadow_distance < HUGE_VAL;
    for (int i = 0; i < pass->light_count; i++) {
        const light *source = light_of_pass(pass, i);
        double distance = greater(v3_distance(source->shape.position, pass->shot->eye.eye),
                                  pass->shot->eye.near_distance + pass->shot->seen.usual_distance);
        double falloff = source->shape.lamp && distance > 0 ? 1 / (distance * distance) : 1;
        brightest = greater(brightest,
                            source->given.intensity * brightest_channel(&source->given) * falloff);
        // Its weight is all that tells where a volume's light ends.
        weighted |= source->given.technique == GN_VOLUME &&
                    (source->shape.cone < PI || source->shape.range < HUGE_VAL);
    }
    pass->per_light = brightest > 0 ? exp2(-floor(log2(brightest))) : 1;
    if (!weighted) return;
    unsigned others = (unsigned)pass->light_count - 1;
    bool many = others > GN_FEW_OTHERS;
    unsigned options = GN_WEIGHTED | (many ? GN_MANY_LIGHTS : others << GN_OTHERS_SHIFT);
    // Weighing late takes one pass for all the lights, but each needs its own channels until then.
    if (many || (others && has_glass(pass)) || pass->target_has_depth) {
        pass->early_weights = options;
    } else {
        pass->late_weights = options;
        pass->options |= others ? GN_CHANNELED : 0u;
    }
}

bool gn_all_light_is_alike(const screen_pass *pass) {
    for (int i = 1; i < pass->light_count; i++)
        if (light_of_pass(pass, i)->given.strength != light_of_pass(pass, 0)->given.strength)
            return false;
    return v3_length(v3_from(pass->request->ambient)) == 0 &&
           pass->shot->shadow_distance == HUGE_VAL;
}

float4 gn_channels_of(const screen_pass *pass, const light *source) {
    int own = channel_of(pass, source);
    double strength = source->given.strength;
    return f4(strength * (own == 0), strength * (own == 1), strength * (own == 2),
              strength * (own == 3));
}

// The arguments of brightness() in brightness.glsl.
static void brightness_rows(const screen_pass *pass, const light *source,
                            float4 rows[GN_BRIGHTNESS_ROWS]) {
    const emitter *shape = &source->shape;
    const gn_light *given = &source->given;
    bool spot = given->type == GN_SPOT;
    rows[0] = shape->lamp ? f4_from(v3_sub(shape->position, pass->shot->eye.eye),
                                    1 / (shape->range * shape->range))
                          : f4_from(v3_scale(shape->direction, -1), -1);
    rows[1] = f4_from(shape->direction, source->cone_cosine);
    // No channel is quite without light, or its share of the shadow would be 0 / 0.
    double least = 1e-3 * brightest_channel(given);
    vec3 colour = v3_max(v3_from(given->color), (vec3){least, least, least});
    double rim = cos(lesser(given->inner_cone, shape->cone)) - cos(shape->cone);
    rows[2] = f4_from(v3_scale(colour, given->intensity * pass->per_light),
                      spot ? 1 / greater(rim, 1e-6) : 1);
}

static float4 fade_row(const view *shot) {
    double distance = shot->shadow_distance;
    if (distance == HUGE_VAL) return f4(0, 1, 0, 0);
    double end = gn_camera_nearness_at(&shot->eye, distance);
    double span = gn_camera_nearness_at(&shot->eye, FADE_START * distance) - end;
    return f4(1 / span, -end / span, 0, 0);
}

void gn_use_weights(const screen_pass *pass, const light *first) {
    float4 rows[GN_WEIGHT_ROWS];
    mat4 to_eye = m4_translation(v3_scale(pass->shot->eye.eye, -1));
    mat4 pixel_to_world = m4_multiply(&to_eye, &pass->pixel_to_world);
    // Its scale is free. This one keeps the cross product of two steps within a float's range.
    vec4 step = m4_apply(&pixel_to_world, (vec4){1, 0, 0, 0});
    for (int i = 0; i < 4; i++)
        pixel_to_world.row[i] =
            v4_mix(pixel_to_world.row[i], 1 / sqrt(v4_dot(step, step)), step, 0);
    m4_store_columns(&pixel_to_world, rows + GN_WEIGHT_MATRIX);
    rows[GN_WEIGHT_AMBIENT] = f4_from(v3_scale(v3_from(pass->request->ambient), pass->per_light),
                                      camera_is_mirrored(&pass->shot->eye) ? -1 : 1);
    rows[GN_WEIGHT_FADE] = fade_row(pass->shot);
    brightness_rows(pass, first, rows + GN_WEIGHT_LIGHTS);
    int filled = GN_WEIGHT_LIGHTS + GN_BRIGHTNESS_ROWS;
    for (int i = 0; !(pass->early_weights & GN_MANY_LIGHTS) && i < pass->light_count; i++) {
        if (light_of_pass(pass, i) == first) continue;
        brightness_rows(pass, light_of_pass(pass, i), rows + filled);
        filled += GN_BRIGHTNESS_ROWS;
    }
    set_uniforms(pass->dev, "weight_rows", rows, filled);
}

static bool upload_brightness(const screen_pass *pass) {
    screen_buffers *buffers = &pass->shot->screen;
    float4_array *table = &buffers->brightness_rows;
    if (!RESIZE(&pass->dev->host, table, GN_BRIGHTNESS_ROWS * pass->light_count)) return false;
    for (int i = 0; i < pass->light_count; i++)
        brightness_rows(pass, light_of_pass(pass, i), table->items + GN_BRIGHTNESS_ROWS * i);
    return gn_table_upload(&pass->dev->gl, &buffers->brightness, table);
}

bool gn_draw_totals(const screen_pass *pass) {
    device *dev = pass->dev;
    const screen_buffers *buffers = &pass->shot->screen;
    if (!(pass->early_weights & GN_MANY_LIGHTS)) return true;
    if (!resize_mask(pass) || !upload_brightness(pass) ||
        !use_program(dev, &total_program, pass->options))
        return false;
    gn_draw_into(&dev->gl, &buffers->mask);
    gn_set_blend(&dev->gl, BLEND_NONE);
    gn_use_depth(dev, &pass->shot->depth, &pass->depth);
    gn_bind_texture(&dev->gl, UNIT_INPUT, buffers->brightness.name);
    gn_use_weights(pass, light_of_pass(pass, 0));
    set_uniform(dev, "light_count", f4(pass->light_count, 0, 0, 0));
    // Patches start half a probe before the screen does.
    gn_draw_patches(pass, (rect){0, 0, pass->columns, pass->rows}, -GN_PROBE / 2, -GN_PROBE / 2,
                    GN_PATCH * GN_PROBE);
    stage_done(dev, "totals");
    return true;
}
