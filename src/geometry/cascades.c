// Sample distribution shadow maps (Lauritzen, Salvi and Lefohn, 2011), with the splits chosen by
// dynamic programming. A box of X by Y whose points cover a by b pixels a unit has the error
// aX/nx + bY/ny. With the price p added for nx ny texels, that is least at 3 (p aX bY)^(1/3).
#include "geometry/cascades.h"

// A surface that the light grazes would ask for texels without end.
#define MOST_STRETCH 4.0
// A slope across an outline would stretch a point over the whole scene.
#define MOST_FOOTPRINT 24.0

static vec2 light_space_step(const face *side, vec3 at, double w, vec3 step) {
    vec4 moved = m4_apply(&side->to_light, v4_from(step, 0));
    return (vec2){(moved.x - at.x * moved.w) / w, (moved.y - at.y * moved.w) / w};
}

bool gn_demand_at(const face *side, const seen_point *point, double spacing, bool mirrored,
                  demand *out) {
    vec4 projected = m4_apply(&side->to_light, v4_from(point->position, 1));
    if (projected.w <= 0 || projected.w > side->light.range) return false;
    vec3 at = v4_divide(projected);
    box2 spot = box2_point(at.x, at.y);
    if (!box2_holds(side->limit, spot)) return false;
    if (side->light.lamp) {
        double slant_squared = 1 + at.x * at.x + at.y * at.y, range = side->light.range * at.z;
        if (slant_squared > range * range) return false;
    }
    vec2 across = light_space_step(side, at, projected.w, point->across);
    vec2 up = light_space_step(side, at, projected.w, point->up);
    double pixel = point->pixel_width / projected.w, widest = MOST_FOOTPRINT * pixel;
    out->area = box2_pad(spot, lesser(fabs(across.x) + fabs(up.x), widest) * spacing * 0.6,
                         lesser(fabs(across.y) + fabs(up.y), widest) * spacing * 0.6);
    // A surface turned from the light is dark whatever the map says.
    double turn = (across.x * up.y - across.y * up.x) * (mirrored ? -1 : 1),
           per_turn = turn > 0 ? 1 / turn : 0;
    out->pixels.x =
        lesser(sqrt(across.y * across.y + up.y * up.y) * per_turn, MOST_STRETCH / pixel);
    out->pixels.y =
        lesser(sqrt(across.x * across.x + up.x * up.x) * per_turn, MOST_STRETCH / pixel);
    double any_way = point->cluttered / pixel;
    out->pixels =
        (vec2){point->plain * out->pixels.x + any_way, point->plain * out->pixels.y + any_way};
    out->height = at.z;
    out->depth_bin = point->depth_bin;
    return true;
}

void gn_demand_ahead(const face *side, const seen_point *point, double surveys, demand *out) {
    vec4 ahead =
        m4_apply(&side->to_light, v4_from(v3_step(point->position, point->drift, surveys), 1));
    if (ahead.w <= 0) return;
    box2 spot = box2_point(ahead.x / ahead.w, ahead.y / ahead.w);
    if (box2_holds(side->limit, spot)) out->area = box2_union(out->area, spot);
}

// The demands of some neighbouring depth bins.
typedef struct band {
    box2 area;
    vec2 pixels;
} band;

static band band_join(band a, band b) {
    return (band){box2_union(a.area, b.area), {a.pixels.x + b.pixels.x, a.pixels.y + b.pixels.y}};
}

static box2 loose_area(band points, box2 everything, const fit_terms *terms) {
    return box2_overlap(box2_loosen(points.area, terms->slack), everything);
}

// The error of a single texel over the area, along x and y.
static vec2 one_texel_error(band points, box2 area, const fit_terms *terms) {
    vec2 size = box2_size(area);
    return (vec2){size.x * points.pixels.x * terms->point_share,
                  size.y * points.pixels.y * terms->point_share};
}

static double band_cost(band points, box2 area, const fit_terms *terms) {
    vec2 error = one_texel_error(points, area, terms);
    return 3 * cbrt(error.x * error.y * terms->texel_price) +
           terms->cascade_price * terms->texel_price;
}

static cascade_box size_box(band points, box2 area, double least_texels, const fit_terms *terms) {
    vec2 error = one_texel_error(points, area, terms), size = box2_size(area);
    double texels = cbrt(error.x * error.y / (terms->texel_price * terms->texel_price));
    double aspect = texels > least_texels ? error.x / error.y : size.x / size.y;
    aspect = clamped(aspect, 1 / 32.0, 32);
    texels = greater(texels, least_texels);
    return (cascade_box){area, {sqrt(texels * aspect), sqrt(texels / aspect)}};
}

// Sums the demands by depth bin, and drops the empty bins.
static int gather_bands(const demand *demands, int count, box2 everything, band bands[DEPTH_BINS]) {
    for (int i = 0; i < DEPTH_BINS; i++) bands[i] = (band){box2_empty(), {0, 0}};
    for (int i = 0; i < count; i++) {
        band point = {box2_overlap(demands[i].area, everything), demands[i].pixels};
        band *sum = &bands[demands[i].depth_bin];
        if (!box2_is_empty(point.area)) *sum = band_join(*sum, point);
    }
    int kept = 0;
    for (int i = 0; i < DEPTH_BINS; i++)
        if (bands[i].pixels.x > 0 && bands[i].pixels.y > 0) bands[kept++] = bands[i];
    return kept;
}

static band band_range(const band *bands, int first, int end) {
    band sum = {box2_empty(), {0, 0}};
    for (int i = first; i < end; i++) sum = band_join(sum, bands[i]);
    return sum;
}

// Boxes overlap, so each is sized for the demands that no earlier one will answer.
static cascade_fit size_boxes(const box2 *tight, int box_count, const demand *demands, int count,
                              const fit_terms *terms) {
    box2 everything = tight[box_count - 1];
    band served[MAX_CASCADES];
    for (int n = 0; n < box_count; n++) served[n] = (band){tight[n], {0, 0}};
    for (int i = 0; i < count; i++) {
        band point = {box2_overlap(demands[i].area, everything), demands[i].pixels};
        if (box2_is_empty(point.area)) continue;
        int n = 0;
        while (n < box_count - 1 && !box2_holds(tight[n], point.area)) n++;
        served[n] = band_join(served[n], point);
    }
    cascade_fit fit = {.count = box_count};
    for (int n = 0; n < box_count; n++)
        fit.boxes[n] = size_box(
            served[n], loose_area(served[n], everything, terms),
            n == box_count - 1 || !(served[n].pixels.x > 0) ? terms->least_texels : 1, terms);
    return fit;
}

cascade_fit gn_fit_cascades(const demand *demands, int count, box2 everything,
                            const fit_terms *terms) {
    band bands[DEPTH_BINS];
    int band_count = gather_bands(demands, count, everything, bands);

    // cost[n][end]: the least for n tight boxes over the bands before `end`, the last of which
    // starts at band split[n][end].
    double cost[MAX_CASCADES][DEPTH_BINS + 1];
    int split[MAX_CASCADES][DEPTH_BINS + 1] = {{0}};
    int best_boxes = 0, best_end = 0;
    double best = HUGE_VAL;
    for (int end = 0; end <= band_count; end++) {
        for (int n = 0; n < MAX_CASCADES; n++) cost[n][end] = n || end ? HUGE_VAL : 0;
        band sum = {box2_empty(), {0, 0}};
        for (int first = end - 1; first >= 0; first--) {
            sum = band_join(sum, bands[first]);
            double own = band_cost(sum, loose_area(sum, everything, terms), terms);
            for (int n = 1; n < MAX_CASCADES; n++) {
                if (cost[n - 1][first] + own >= cost[n][end]) continue;
                cost[n][end] = cost[n - 1][first] + own;
                split[n][end] = first;
            }
        }
        double rest = band_cost(band_range(bands, end, band_count), everything, terms);
        for (int n = 0; n < terms->most_cascades; n++) {
            if (cost[n][end] + rest >= best) continue;
            best = cost[n][end] + rest;
            best_boxes = n;
            best_end = end;
        }
    }

    box2 tight[MAX_CASCADES];
    tight[best_boxes] = everything;
    for (int n = best_boxes, end = best_end; n > 0; end = split[n--][end])
        tight[n - 1] = band_range(bands, split[n][end], end).area;
    return size_boxes(tight, best_boxes + 1, demands, count, terms);
}

double gn_fit_cost(const cascade_fit *fit, const demand *demands, int count,
                   const fit_terms *terms) {
    vec2 texel_size[MAX_CASCADES] = {{0, 0}};
    double texels = 0, error = 0;
    for (int i = 0; i < fit->count; i++) {
        const cascade_box *box = &fit->boxes[i];
        vec2 size = box2_size(box->area);
        texel_size[i] = (vec2){size.x / box->texels.x, size.y / box->texels.y};
        texels += box->texels.x * box->texels.y + terms->cascade_price;
    }
    for (int i = 0; i < count; i++) {
        box2 area = demands[i].area;
        box2 centre = box2_point((area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2);
        int chosen = 0;
        while (chosen < fit->count && !box2_holds(fit->boxes[chosen].area, centre)) chosen++;
        if (chosen == fit->count) continue; // no caster is over it
        error +=
            demands[i].pixels.x * texel_size[chosen].x + demands[i].pixels.y * texel_size[chosen].y;
    }
    return error * terms->point_share + texels * terms->texel_price;
}
