#include "shadow/maps/heights.h"

#include "shadow/scene/caster_tree.h"

enum { CHUNKS_WORTH_A_LOOK = 8 };

typedef struct summit_search {
    const face *side;
    box2 area;
    double highest;
} summit_search;

static bool may_be_higher(const void *user, box3 bounds) {
    const summit_search *search = user;
    return gn_face_highest(search->side, search->area, bounds) > search->highest;
}

// A level's own box holds the lamp, so its chunks must say how near it really comes.
static void climb_caster(summit_search *search, const view *shot, const caster *item) {
    const mesh *source = item->look.pose ? NULL : find_mesh(shot->meshes, item->look.mesh);
    if (!source || source->form.chunks.count < CHUNKS_WORTH_A_LOOK) {
        search->highest = gn_face_highest(search->side, search->area, item->bounds);
        return;
    }
    mat4 to_world = gn_caster_to_world(item, shot->row_major);
    const shape_part *parts = source->form.levels[0].parts;
    for (int i = 0; i < parts[PART_CLOSED].chunk_count + parts[PART_OPEN].chunk_count; i++) {
        box3 bounds = box3_transform(source->form.chunks.items[i].bounds, &to_world);
        search->highest =
            greater(search->highest, gn_face_highest(search->side, search->area, bounds));
    }
}

static double highest_caster(const view *shot, const light *owner, const face *side, box2 area) {
    summit_search search = {side, area, -HUGE_VAL};
    caster_walk walk = {&shot->casters, may_be_higher, &search, 0};
    for (const caster *item; (item = gn_next_caster(&walk));)
        if (caster_casts(item, owner->given.ignored_layers)) climb_caster(&search, shot, item);
    return search.highest;
}

typedef struct receiver_heights {
    double lowest, highest, mean;
    int count;
} receiver_heights;

static receiver_heights receivers_in(const view *shot, box2 area) {
    receiver_heights found = {HUGE_VAL, -HUGE_VAL, 0, 0};
    for (int i = 0; i < shot->demands.count; i++) {
        const demand *point = &shot->demands.items[i];
        if (!box2_meets(point->area, area)) continue;
        found.lowest = lesser(found.lowest, point->height);
        found.highest = greater(found.highest, point->height);
        found.mean += point->height;
        found.count++;
    }
    found.mean /= int_max(found.count, 1);
    return found;
}

// Sixteen bits must still tell the receivers' heights apart, however near the light a caster is.
static double ceiling_over(const view *shot, const face *side, receiver_heights receivers,
                           double width) {
    if (!side->light.lamp) return receivers.count ? receivers.highest + 100 * width : HUGE_VAL;
    if (receivers.count)
        return clamped(1.5 * receivers.highest, 24 * receivers.mean, 128 * receivers.mean);
    return 100 /
           lesser(side->light.range, box3_farthest(shot->casters.bounds, side->light.position));
}

static box2 glass_over(const view *shot, const light *owner, const face *side, box2 extent) {
    box2 glass = box2_empty();
    for (int i = 0; i < shot->casters.glass.count; i++) {
        const caster *item = &shot->casters.all.items[shot->casters.glass.items[i]];
        box2 footprint = box2_overlap(face_footprint(side, item->bounds), extent);
        if (caster_casts(item, owner->given.ignored_layers) && !box2_is_empty(footprint))
            glass = box2_union(glass, footprint);
    }
    if (box2_is_empty(glass)) return glass;
    // Taps are clamped to the layer, so its rim must be clear.
    return box2_pad(box2_loosen(glass, 0.1), 0.01 * box2_size(extent).x,
                    0.01 * box2_size(extent).y);
}

// The area with its penumbra, and with the few texels of apron that a slot of usual size adds.
static box2 widest_extent(const cascade *map) {
    vec2 size = box2_size(map->area);
    double pad = map->penumbra + 0.02 * lesser(size.x, size.y);
    return box2_pad(map->area, pad, pad);
}

void gn_fit_heights(const view *shot, const light *owner, const face *side, cascade *map) {
    vec2 size = box2_size(map->area);
    double width = sqrt(size.x * size.y), spread = light_is_sized(owner) ? side->light.spread : 0;
    receiver_heights receivers = receivers_in(shot, map->area);
    double ceiling = ceiling_over(shot, side, receivers, width);
    map->lowest_receiver =
        receivers.count ? receivers.lowest : gn_face_lowest(side, map->area, shot->casters.bounds);
    double rise =
        lesser(highest_caster(shot, owner, side, map->area), ceiling) - map->lowest_receiver;
    double widest = lesser(0.35 * width, side->light.lamp ? 0.3 : HUGE_VAL);
    map->penumbra = spread > 0 && rise > 0 ? lesser(spread * rise, widest) : 0;

    box2 extent = widest_extent(map);
    double highest = highest_caster(shot, owner, side, extent);
    map->flattens = highest > ceiling;
    map->low = gn_face_lowest(side, extent, shot->casters.bounds);
    map->top = lesser(highest, ceiling);
    if (side->light.lamp) {
        map->top = 1.25 * greater(map->top, ceiling / 24);
    } else { // with room for casters to move in
        map->top = greater(map->top, map->low);
        double slack = 0.1 * (map->top - map->low) + 0.02 * width;
        map->top += slack;
        map->low -= slack;
    }
    map->glass_area = glass_over(shot, owner, side, extent);
}

bool gn_heights_hold(const view *shot, const light *owner, const face *side, const cascade *map) {
    box2 extent = widest_extent(map);
    for (int i = 0; i < shot->casters.changes.count; i++) {
        const change *moved = &shot->casters.changes.items[i];
        if (!moved->arrived || moved->layers & owner->given.ignored_layers) continue;
        box2 footprint = box2_overlap(face_footprint(side, moved->bounds), extent);
        if (box2_is_empty(footprint)) continue;
        if (!map->flattens && gn_face_highest(side, extent, moved->bounds) > map->top) return false;
        if (gn_face_lowest(side, footprint, moved->bounds) < map->low) return false;
        if (moved->glass && (box2_is_empty(map->glass_area) ||
                             !box2_holds(box2_loosen(map->glass_area, -0.04), footprint)))
            return false;
    }
    return true;
}
