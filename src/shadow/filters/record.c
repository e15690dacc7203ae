#include "shadow/filters/record.h"

static unsigned filter_of(gn_technique technique) {
    switch (technique) {
    case GN_SOFT:
        return GN_FILTER_SOFT;
    case GN_SMOOTHIES:
        return GN_FILTER_SMOOTHIES;
    case GN_PCF:
        return GN_FILTER_PCF;
    case GN_VOGEL:
        return GN_FILTER_VOGEL;
    case GN_PCSS:
        return GN_FILTER_PCSS;
    default:
        return GN_FILTER_HARD;
    }
}

// Scale and offset from light space to a slot that shows an area.
static float4 to_slot(box2 area, rect slot) {
    double x = slot.width / box2_size(area).x, y = slot.height / box2_size(area).y;
    return f4(x, y, slot.x - area.min.x * x, slot.y - area.min.y * y);
}

// The greatest span of heights in any of a light's maps.
static double rise_unit(const light *owner) {
    double span = 0;
    for (const face_maps *maps = owner->faces; maps < owner->faces + owner->face_count; maps++)
        for (int i = 0; i < maps->cascade_count; i++)
            span = greater(span, maps->cascades[i].top - maps->cascades[i].low);
    return span > 0 ? span : 1;
}

static void record_cascade(const cascade *map, double unit, int index, face_record *out) {
    float4 *rows = out->rows;
    rows[GN_ROW_AREA + index] =
        f4(map->area.min.x, map->area.min.y, map->area.max.x, map->area.max.y);
    rows[GN_ROW_TO_TEXEL + index] = to_slot(cascade_extent(map), map->slot);
    double span = map->top - map->low;
    rows[GN_ROW_HEIGHTS + index] = f4(1 / span, -map->low / span, map->apron, unit / span);
    rows[GN_ROW_PEEL + index] =
        f4(map->peeled_slot.x - map->slot.x, map->peeled_slot.y - map->slot.y,
           !rect_is_empty(map->peeled_slot), 0);
    rows[GN_ROW_TO_GLASS + index] = rows[GN_ROW_TO_TEXEL + index];
    if (rect_is_empty(map->glass_slot)) return;
    rect near_layer = glass_layer(map, false);
    rows[GN_ROW_TO_GLASS + index] = to_slot(map->glass_area, near_layer);
    rows[GN_ROW_GLASS_SLOT + index] =
        f4(near_layer.x + 0.5, near_layer.y + 0.5, near_layer.x + near_layer.width - 0.5,
           near_layer.y + near_layer.height - 0.5);
}

unsigned gn_face_options(const light *owner, const face_maps *maps) {
    unsigned options = (owner->shape.lamp ? GN_LAMP : 0u) |
                       (light_is_sized(owner) ? GN_SIZED : 0u) |
                       (maps->cascade_count > 1 ? GN_CASCADED : 0u);
    for (const cascade *map = maps->cascades; map < maps->cascades + maps->cascade_count; map++)
        options |= (maps->peeled && !map->has_smoothies ? GN_PEELED : 0u) |
                   (rect_is_empty(map->glass_slot) ? 0u : GN_GLASS);
    return options;
}

void gn_record_face(const view *shot, const light *owner, const face_maps *maps,
                    const mat4 *to_world, face_record *out) {
    const face *side = &maps->side;
    const emitter *shape = &side->light;
    *out = (face_record){.options = gn_face_options(owner, maps)};
    float4 *rows = out->rows;
    mat4 to_light = m4_multiply(&side->to_light, to_world);
    m4_store_columns(&to_light, rows + GN_ROW_MATRIX);

    // The last cascade fills the unused places. A face with none holds no point.
    const cascade none = {.area = {{1, 1}, {-1, -1}}, .apron = 2, .top = 1, .slot = {0, 0, 1, 1}};
    const cascade *last = maps->cascade_count ? &maps->cascades[maps->cascade_count - 1] : &none;
    double unit = rise_unit(owner);
    for (int i = 0; i < MAX_CASCADES; i++)
        record_cascade(i < maps->cascade_count ? &maps->cascades[i] : last, unit, i, out);

    vec4 axis = m4_apply(&side->to_light, v4_from(shape->direction, 0));
    unsigned filter = filter_of(owner->given.technique);
    rows[GN_ROW_LIGHT] =
        f4(light_is_sized(owner) ? shape->spread : 0, 1 / (shape->range * shape->range),
           owner->first_row, camera_is_mirrored(&shot->eye) ? -1 : 1);
    rows[GN_ROW_CONE] = f4(axis.x, axis.y, axis.w, owner->cone_cosine);
    rows[GN_ROW_STYLE] = f4(out->options, filter, owner->given.strength, 0);
    out->options |= filter << GN_FILTER_SHIFT;
}
