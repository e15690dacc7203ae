#include "shadow/scene/lights.h"

enum { SETTLING_FRAMES = 8 };

static bool is_amount(float value) {
    return value >= 0 && isfinite(value);
}

// What is wrong with a light, or NULL.
static const char *light_problem(const gn_light *given) {
    if ((unsigned)given->type > GN_POINT) return "type is not a gn_light_type";
    if ((unsigned)given->technique > GN_VOLUME) return "technique is not a gn_technique";
    if (!all_finite(given->position, 3)) return "position has a NaN or an infinity";
    if (!all_finite(given->direction, 3)) return "direction has a NaN or an infinity";
    if (given->type != GN_POINT && v3_length(v3_from(given->direction)) == 0)
        return "direction is zero";
    if (!is_amount(given->size)) return "size is negative, NaN or infinite";
    if (given->type == GN_SUN && given->size > 1) return "size is over 1; a sun's is in radians";
    if (!(given->range >= 0)) return "range is negative or NaN";
    if (!(given->cone >= 0 && given->cone <= (float)PI)) return "cone is not from 0 to pi radians";
    if (!is_amount(given->inner_cone)) return "inner_cone is negative, NaN or infinite";
    if (!is_amount(given->color[0]) || !is_amount(given->color[1]) || !is_amount(given->color[2]))
        return "color is negative, NaN or infinite";
    if (!is_amount(given->intensity)) return "intensity is negative, NaN or infinite";
    if (!(given->strength >= 0 && given->strength <= 1)) return "strength is not from 0 to 1";
    return NULL;
}

static gn_light with_defaults(gn_light given) {
    if (given.color[0] + given.color[1] + given.color[2] == 0)
        given.color[0] = given.color[1] = given.color[2] = 1;
    if (given.intensity == 0) given.intensity = 1;
    if (given.strength == 0) given.strength = 1;
    if (given.cone == 0) given.cone = (float)(PI / 4);
    return given;
}

static emitter emitter_of(const gn_light *given, vec3 origin) {
    bool lamp = given->type != GN_SUN;
    // A point light's cube is tilted, so that no upright edge runs along its texels.
    vec3 direction = given->type == GN_POINT ? (vec3){0.1, -1, 0.15} : v3_from(given->direction);
    return (emitter){.lamp = lamp,
                     .position = lamp ? v3_add(v3_from(given->position), origin) : (vec3){0, 0, 0},
                     .direction = v3_unit(direction),
                     .spread = lamp ? given->size : tan((double)given->size),
                     .range = lamp && given->range > 0 ? given->range : HUGE_VAL,
                     .cone = given->type == GN_SPOT ? clamped(given->cone, 1e-4, PI) : PI};
}

// Brightness is not here: it moves no shadow.
static bool same_maps(const light *old, const gn_light *given, const emitter *shape, bool shifted) {
    const emitter *before = &old->shape;
    // A shift of the origin rounds the host's position anew; that is not a move.
    double rounding = shifted ? 1.2e-7 * (v3_length(v3_from(old->given.position)) +
                                          v3_length(v3_from(given->position)))
                              : 0;
    return old->face_count && before->lamp == shape->lamp &&
           v3_distance(before->position, shape->position) <= rounding &&
           v3_equal(before->direction, shape->direction) && before->spread == shape->spread &&
           before->range == shape->range && before->cone == shape->cone &&
           old->given.technique == given->technique &&
           old->given.ignored_layers == given->ignored_layers &&
           old->given.version == given->version;
}

static void update_light(light *item, gn_light given, vec3 origin) {
    given = with_defaults(given);
    emitter shape = emitter_of(&given, origin);
    bool shifted = v3_length(origin) > 0;
    item->changed = !same_maps(item, &given, &shape, shifted);
    item->given = given;
    if (item->frames_moving > 0) item->frames_moving--;
    if (!item->changed) {
        item->frames_still = int_min(item->frames_still + 1, SETTLING_FRAMES);
        return;
    }
    // One jump is not motion; a second soon after it is.
    if (item->face_count && item->frames_still < SETTLING_FRAMES / 2)
        item->frames_moving = SETTLING_FRAMES;
    item->frames_still = 0;
    item->shape = shape;
    item->cone_cosine = shape.cone < PI ? cos(shape.cone) : -2;
    item->face_count = gn_face_count(&shape);
}

// Puts the last frame's lights in this frame's order.
static bool follow_light_order(gn_host *host, light_set *set, const gn_frame *frame) {
    id_list before = {set->all.items, sizeof(light), set->all.count};
    id_list now = {frame->light_count ? &frame->lights->id : NULL, sizeof(gn_light),
                   frame->light_count};
    if (!gn_match_ids(host, &set->matcher, before, now)) return false;
    if (set->matcher.same_order) return true;
    light_array moved = set->spare;
    if (!RESIZE(host, &moved, now.count)) return false;
    for (int i = 0; i < now.count; i++) {
        int former = set->matcher.before.items[i];
        moved.items[i] = former >= 0 ? set->all.items[former] : (light){.id = id_at(now, i)};
    }
    set->spare = set->all;
    set->all = moved;
    return true;
}

bool gn_lights_update(gn_host *host, light_set *set, const gn_frame *frame) {
    if (!follow_light_order(host, set, frame)) return false;
    set->altered = !set->matcher.same_order;
    vec3 origin = {frame->origin[0], frame->origin[1], frame->origin[2]};
    for (int i = 0; i < frame->light_count; i++) {
        const char *problem = light_problem(&frame->lights[i]);
        if (problem) return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.lights[%d].%s", i, problem);
        light *item = &set->all.items[i];
        gn_light before = item->given;
        update_light(item, frame->lights[i], origin);
        set->altered |= frame->light_count > 1 &&
                        (item->changed || before.intensity != item->given.intensity ||
                         !v3_equal(v3_from(before.color), v3_from(item->given.color)));
    }
    return true;
}

void gn_lights_free(gn_host *host, light_set *set) {
    gn_release(host, set->all.items);
    gn_release(host, set->spare.items);
    gn_matcher_free(host, &set->matcher);
    *set = (light_set){0};
}
