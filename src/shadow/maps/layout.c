#include "shadow/maps/layout.h"

#include "shadow/maps/contrast.h"
#include "shadow/maps/heights.h"
#include "shadow/maps/slide.h"

enum { REVIEWS_PER_FRAME = 8 };
// A fit's cost over a fresh one's. Right after a cut there is no steadiness to lose.
#define WORTH_A_REFIT 1.2
#define WORTH_A_REFIT_AT_A_CUT 1.1
#define WELL_MENDED 1.15     // by renewing one cascade
#define PARTLY_MENDED 1.5    // enough until the next frame
#define WORTH_A_STEP 0.93    // of the cost before it
#define FARTHEST_TRAVEL 16.0 // without a refit, in widths of the finest cascade
// Angular radii of a light, in radians: from here on it needs half the detail, or a peeled layer.
#define SOFT_RADIUS 0.032
#define PEEL_RADIUS 0.026
// Surveys to come that a fit allows for, lest what comes into view fall to the last, coarse map.
// A moving light is fitted anew in every frame.
#define FORESIGHT 3.0
#define MOVING_FORESIGHT 1.0
#define MOVING_DETAIL 0.28 // share that a light keeps while it redraws every texel in every frame

// Texels across a pixel, if the atlas has room and before a moving light's share is taken. The soft
// filter places the edge of a light of no size to a fraction of a texel, so that needs fewer.
static double detail_of_quality(gn_quality quality, const light *owner) {
    if (quality == GN_QUALITY_LOW) return 1.4;
    if (quality == GN_QUALITY_HIGH) return 14;
    bool sharpened = owner->given.technique == GN_SOFT && !light_is_sized(owner);
    return !sharpened ? 5 : owner->frames_moving ? 4 : 2.8;
}

// One face being fitted or reviewed.
typedef struct fitting {
    device *dev;
    view *shot;
    const light *owner;
    face_maps *maps;
    fit_terms terms;
    bool peeled;
    bool brightest_found;  // for the survey's points, in this frame
    double detail;         // texels across a pixel
    double angular_radius; // of the light, from the points that the camera sees
} fitting;

static void weigh_by_contrast(fitting *work, const seen_point *point, demand *wanted) {
    if (work->shot->lights.all.count == 1 || work->shot->lights_apart) return;
    if (!work->brightest_found) gn_find_brightest(work->shot);
    work->brightest_found = true;
    double weight = gn_contrast_at(work->owner, point);
    wanted->pixels = (vec2){wanted->pixels.x * weight, wanted->pixels.y * weight};
}

static void gather_demands(fitting *work) {
    view *shot = work->shot;
    double pixels = rect_area(shot->viewport), heights = 0;
    double spacing = greater((double)shot->viewport.width / GN_SURVEY_COLUMNS,
                             (double)shot->viewport.height / GN_SURVEY_ROWS);
    bool mirrored = camera_is_mirrored(&shot->seen.asked_of);
    double foresight = work->owner->frames_moving > 0 ? MOVING_FORESIGHT : FORESIGHT;
    shot->demands.count = 0;
    for (int i = 0; i < shot->seen.points.count; i++) {
        demand *next = &shot->demands.items[shot->demands.count];
        if (!gn_demand_at(&work->maps->side, &shot->seen.points.items[i], spacing, mirrored, next))
            continue;
        gn_demand_ahead(&work->maps->side, &shot->seen.points.items[i], foresight, next);
        weigh_by_contrast(work, &shot->seen.points.items[i], next);
        heights += next->height;
        shot->demands.count++;
    }
    const emitter *shape = &work->owner->shape;
    double nearness = shape->lamp ? heights / int_max(shot->demands.count, 1) : 1;
    work->angular_radius = light_is_sized(work->owner) ? shape->spread * nearness : 0;

    bool moving = work->owner->frames_moving > 0;
    gn_quality quality = work->dev->host.desc.quality;
    double detail =
        detail_of_quality(quality, work->owner) / (1 + pow(work->angular_radius / SOFT_RADIUS, 2));
    work->peeled = work->owner->given.technique == GN_SOFT && quality != GN_QUALITY_LOW &&
                   work->angular_radius > PEEL_RADIUS;
    if (work->peeled) detail *= 0.55; // each texel is drawn again, with a shader
    if (moving) detail = greater(detail * MOVING_DETAIL, lesser(detail, 0.8));
    work->detail = detail;
    vec2 screen = box2_size(work->maps->reach.screen);
    // One cascaded face makes every pixel of a cube look up its cascade.
    double cascade_price = work->maps->side.in_cube ? 2e6 : 2e5;
    work->terms =
        (fit_terms){.texel_price = 1 / (detail * detail * detail * pixels),
                    .cascade_price = cascade_price,
                    .point_share = 1.0 / SURVEY_POINTS,
                    .slack = moving ? 0.03 : 0.05,
                    .least_texels = greater(4096, pixels * screen.x * screen.y * 0.03 * detail),
                    .most_cascades = quality == GN_QUALITY_LOW ? MAX_CASCADES - 1 : MAX_CASCADES};
}

static box2 everything_in_reach(const fitting *work) {
    const face_maps *maps = work->maps;
    box2 everything = box2_loosen(maps->reach.area, 2 * work->terms.slack);
    vec2 size = box2_size(everything);
    double least = 1e-3 * greater(size.x, size.y) + 1e-30; // a sliver still needs a width
    return box2_overlap(box2_pad(everything, least, least), box2_loosen(maps->side.limit, 1e-3));
}

static cascade_fit fresh_fit(const fitting *work, const fit_terms *terms) {
    return gn_fit_cascades(work->shot->demands.items, work->shot->demands.count,
                           everything_in_reach(work), terms);
}

static void refit(fitting *work) {
    face_maps *maps = work->maps;
    view *shot = work->shot;
    maps->cascade_count = 0;
    maps->reviewed = shot->seen.serial;
    maps->usual_cost = 1;
    if (box2_is_empty(maps->reach.area)) return;
    gather_demands(work);
    maps->wanted = fresh_fit(work, &work->terms);
    maps->detail = work->detail;
    maps->cascade_count = maps->wanted.count;
    maps->peeled = work->peeled;
    bool smoothies = work->owner->given.technique == GN_SMOOTHIES && light_is_sized(work->owner);
    maps->peeled |= smoothies;
    maps->unplaced = true;
    for (int i = 0; i < maps->cascade_count; i++) {
        maps->cascades[i] =
            (cascade){.area = maps->wanted.boxes[i].area, .has_smoothies = smoothies};
        gn_fit_heights(shot, work->owner, &maps->side, &maps->cascades[i]);
    }
}

// Its glass slot was sized for this.
static double glass_share(const cascade *map) {
    vec2 glass = box2_size(map->glass_area), all = box2_size(map->area);
    return box2_is_empty(map->glass_area) ? 0 : glass.x * glass.y / (all.x * all.y);
}

// Gives one cascade another box in the slot that it has, so that the others keep their texels.
// False if only a refit will do.
static bool renew(fitting *work, int index, cascade_box box, int slid_axes) {
    face_maps *maps = work->maps;
    // The sun's light space starts where the camera was, and shaders hold it in floats.
    vec2 finest = box2_size(maps->cascades->area);
    double travel = v3_length(m4_project(&maps->side.to_light, work->shot->eye.eye));
    if (!maps->side.light.lamp && travel > FARTHEST_TRAVEL * lesser(finest.x, finest.y))
        return false;
    cascade map = maps->cascades[index];
    map.area = box.area;
    gn_fit_heights(work->shot, work->owner, &maps->side, &map);
    if (box2_is_empty(map.glass_area) != rect_is_empty(map.glass_slot) ||
        glass_share(&map) > 2 * glass_share(&maps->cascades[index]))
        return false;
    gn_fit_apron(&map);
    gn_keep_grid(&map, &maps->cascades[index], slid_axes);
    maps->cascades[index] = map;
    maps->wanted.boxes[index] = box;
    // The coarser ones have holes where it was.
    for (int i = index; i < maps->cascade_count; i++) maps->cascades[i].undrawn = true;
    work->dev->counters.refits++;
    return true;
}

static cascade_fit held_fit(const face_maps *maps) {
    cascade_fit held = {.count = maps->cascade_count};
    for (int i = 0; i < held.count; i++) {
        const cascade *map = &maps->cascades[i];
        vec2 inner = box2_size(map->area), outer = box2_size(cascade_extent(map));
        held.boxes[i] = (cascade_box){
            map->area, {map->slot.width * inner.x / outer.x, map->slot.height * inner.y / outer.y}};
    }
    return held;
}

// Renews the one cascade that does most good, if that brings the fit's cost under a limit.
static bool renew_one(fitting *work, const cascade_fit *fresh, const fit_terms *terms, double limit,
                      int slid_axes) {
    const view *shot = work->shot;
    const cascade *maps = work->maps->cascades;
    int best = -1;
    for (int i = 0; i < int_min(work->maps->cascade_count, fresh->count) - 1; i++) {
        cascade_fit mixed = held_fit(work->maps);
        mixed.boxes[i].area = gn_slid_area(&maps[i], fresh->boxes[i].area, slid_axes);
        double cost = gn_fit_cost(&mixed, shot->demands.items, shot->demands.count, terms);
        if (cost >= limit) continue;
        limit = cost;
        best = i;
    }
    if (best < 0) return false;
    // A fresh box is sized at the atlas's price, and a wanted one before the atlas shrinks it.
    cascade_box box = fresh->boxes[best];
    double scale = 1 / sqrt(shot->textures.shrink);
    box.area = gn_slid_area(&maps[best], box.area, slid_axes);
    vec2 had = work->maps->wanted.boxes[best].texels;
    box.texels = (vec2){slid_axes & SLIDE_X ? had.x : box.texels.x * scale,
                        slid_axes & SLIDE_Y ? had.y : box.texels.y * scale};
    return renew(work, best, box, slid_axes);
}

// Holds the fit against a fresh one, at the price that the atlas can afford. It may mend it.
static bool survives_review(fitting *work, bool urgent) {
    face_maps *maps = work->maps;
    const view *shot = work->shot;
    gather_demands(work);
    fit_terms terms = work->terms;
    terms.texel_price /= pow(shot->textures.shrink, 1.5);
    cascade_fit fresh = fresh_fit(work, &terms), held = held_fit(maps);
    double least = gn_fit_cost(&fresh, shot->demands.items, shot->demands.count, &terms);
    double cost = gn_fit_cost(&held, shot->demands.items, shot->demands.count, &terms) / least;
    maps->reviewed = shot->seen.serial;
    if (urgent) return cost <= WORTH_A_REFIT_AT_A_CUT;
    // A fit that the atlas bent may never be as good as the ideal one; that is then its norm.
    if (maps->usual_cost == 0) maps->usual_cost = greater(cost, 1);
    if (cost <= maps->usual_cost * WORTH_A_REFIT) return true;
    for (int axes = SLIDE_X | SLIDE_Y; axes >= 0; axes--) // the steadiest first
        if (renew_one(work, &fresh, &terms, least * maps->usual_cost * WELL_MENDED, axes))
            return true;
    // A refit changes every shadow at once. Short of that, the next frame may mend some more.
    if (!renew_one(work, &fresh, &terms,
                   least * lesser(cost * WORTH_A_STEP, maps->usual_cost * PARTLY_MENDED), 0))
        return false;
    maps->reviewed = shot->seen.serial - 1; // so that it is due again
    return true;
}

// Whether the maps have room for all that the camera could see. It may renew the last to make room.
static bool can_cover(fitting *work, bool urgent) {
    const face_maps *maps = work->maps;
    int last = maps->cascade_count - 1;
    if (box2_is_empty(maps->reach.screen)) return last < 0;
    if (last < 0) return box2_is_empty(maps->reach.area);
    if (!box2_is_empty(maps->reach.area) &&
        !box2_holds(maps->cascades[last].area, maps->reach.area)) {
        if (urgent || !last) return false;
        gather_demands(work);
        cascade_box box = {everything_in_reach(work), maps->wanted.boxes[last].texels};
        if (!renew(work, last, box, 0)) return false;
    }
    // Even maps that show no shadow now are kept, so they too must have room for what arrives.
    for (int i = 0; i <= last; i++)
        if (!gn_heights_hold(work->shot, work->owner, &maps->side, &maps->cascades[i]))
            return false;
    return true;
}

static void find_reach(const view *shot, const light *owner, face_maps *maps) {
    box3 casters = owner->maps_skip_outlined ? shot->volumes.mapped_bounds : shot->casters.bounds;
    maps->reach = gn_face_reach(&maps->side, &shot->eye, &shot->frustum, casters);
}

// Returns whether it spent time on a review.
static bool lay_out_face(fitting *work, int index, bool may_review, bool urgent) {
    face_maps *maps = work->maps;
    const light *owner = work->owner;
    bool stale = owner->changed || owner->frames_moving == 1; // at rest, it can afford more texels
    if (!stale) {
        find_reach(work->shot, owner, maps);
        stale = !can_cover(work, urgent);
    }
    bool review = !stale && may_review && maps->cascade_count && !box2_is_empty(maps->reach.area) &&
                  maps->reviewed != work->shot->seen.serial;
    bool worn = review && !survives_review(work, urgent);
    if (!stale && !worn) return review;
    maps->side = gn_face_make(&owner->shape, index, &work->shot->eye);
    find_reach(work->shot, owner, maps);
    refit(work);
    if (worn && !urgent) maps->usual_cost = 0;
    return review;
}

bool gn_lay_out(device *dev, view *shot, bool urgent) {
    if (!RESERVE(&dev->host, &shot->demands, SURVEY_POINTS)) return false;
    fitting work = {.dev = dev, .shot = shot};
    // The faces that have waited longest for a review go first.
    int oldest = shot->seen.serial, reviews = 0;
    face_walk walk = walk_all_faces(&shot->lights);
    for (const face_maps *maps; (maps = next_face(&walk));)
        if (maps->cascade_count && !box2_is_empty(maps->reach.area))
            oldest = int_min(oldest, maps->reviewed);
    walk = walk_all_faces(&shot->lights);
    while ((work.maps = next_face(&walk))) {
        work.owner = walk.owner;
        bool may_review = urgent || (reviews < REVIEWS_PER_FRAME && work.maps->reviewed <= oldest);
        reviews += lay_out_face(&work, walk.next - 1, may_review, urgent);
        if (walk.next == walk.owner->face_count) walk.owner->changed = false;
    }
    return gn_atlas_place(dev, &shot->textures, &shot->lights, shot->budget);
}
