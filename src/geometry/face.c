#include "geometry/face.h"

// Past this half-angle a single face would spend most of its texels on its rim.
#define WIDEST_SINGLE_FACE (PI / 3)
// Radians. Edges that run along texel rows are all wrong at once; turned ones average out.
#define GRID_TURN 0.2

int gn_face_count(const emitter *light) {
    return light->lamp && light->cone > WIDEST_SINGLE_FACE ? 6 : 1;
}

// A right-handed frame whose third axis is given and whose first lies near `hint`.
static void frame_around(vec3 axis, vec3 hint, vec3 frame[3]) {
    vec3 across = v3_cross(axis, hint);
    if (v3_length(across) < 1e-3)
        across = v3_cross(axis, fabs(axis.x) < 0.7 ? (vec3){1, 0, 0} : (vec3){0, 1, 0});
    across = v3_unit(across);
    vec3 along = v3_cross(across, axis);
    frame[0] = v3_step(v3_scale(along, cos(GRID_TURN)), across, sin(GRID_TURN));
    frame[1] = v3_cross(axis, frame[0]);
    frame[2] = axis;
}

// The part of a cube face that a cone covers. `axis` is the cone's, in the face's frame.
static box2 cone_on_cube_face(vec3 axis, double cone) {
    box2 limit = {{-1, -1}, {1, 1}};
    if (axis.z > 0.5) return limit;
    if (axis.z < -0.5) return cone > acos(-1 / sqrt(3.0)) ? limit : box2_empty();
    double cotangent = cos(cone) / greater(sin(cone), 1e-9);
    double start = greater(-1, cotangent > 0 ? cotangent : cotangent * sqrt(2.0));
    if (axis.x > 0.5) limit.min.x = start;
    if (axis.x < -0.5) limit.max.x = -start;
    if (axis.y > 0.5) limit.min.y = start;
    if (axis.y < -0.5) limit.max.y = -start;
    return limit;
}

face gn_face_make(const emitter *light, int index, const camera *view) {
    face side = {.light = *light, .in_cube = gn_face_count(light) > 1};
    vec3 frame[3];
    // A cube's faces must agree, whenever each was made.
    frame_around(light->direction, side.in_cube ? (vec3){1, 0, 0} : view->forward, frame);
    int major = (index / 2 + 2) % 3;
    double sign = index % 2 ? -1 : 1;
    vec3 x = v3_scale(frame[(major + 1) % 3], -sign), y = frame[(major + 2) % 3];
    vec3 ahead = v3_scale(frame[major], sign), origin = light->lamp ? light->position : view->eye;
    vec4 one = {0, 0, 0, 1};
    side.to_light = (mat4){{plane_through(origin, x), plane_through(origin, y),
                            light->lamp ? one : plane_through(origin, v3_scale(ahead, -1)),
                            light->lamp ? plane_through(origin, ahead) : one}};
    if (side.in_cube) {
        vec3 axis = {v3_dot(light->direction, x), v3_dot(light->direction, y),
                     v3_dot(light->direction, ahead)};
        side.limit = cone_on_cube_face(axis, light->cone);
    } else {
        double half = light->lamp ? tan(light->cone) : HUGE_VAL;
        side.limit = (box2){{-half, -half}, {half, half}};
    }
    return side;
}

// The span of a / b, for a span of a and a positive span of b.
static vec2 divide_spans(vec2 a, vec2 b) {
    return (vec2){a.x / (a.x < 0 ? b.x : b.y), a.y / (a.y > 0 ? b.x : b.y)};
}

box2 gn_lamp_footprint(const face *side, box3 bounds) {
    vec2 depth = box3_span(bounds, side->to_light.row[3]);
    if (depth.y <= 0) return box2_empty();
    double distance = box3_distance(bounds, side->light.position);
    if (distance > side->light.range) return box2_empty();
    // No map reaches so far off its axis that a point in it would be shallower than this.
    depth.x = greater(depth.x, greater(distance / 8, depth.y * 1e-9));
    if (depth.x > depth.y) return box2_empty();
    vec2 x = divide_spans(box3_span(bounds, side->to_light.row[0]), depth);
    vec2 y = divide_spans(box3_span(bounds, side->to_light.row[1]), depth);
    return (box2){{x.x, y.x}, {x.y, y.y}};
}

// The least (x) and greatest (y) height at which the sun's rays through `area` are in the box.
static vec2 sun_heights(const face *side, box2 area, box3 bounds) {
    vec2 heights = box3_span(bounds, side->to_light.row[2]), size = box2_size(area);
    mat4 to_world = m4_transpose(&side->to_light); // its turn, that is
    vec3 shift = {side->to_light.row[0].w, side->to_light.row[1].w, side->to_light.row[2].w};
    const double low[3] = {bounds.min.x, bounds.min.y, bounds.min.z};
    const double high[3] = {bounds.max.x, bounds.max.y, bounds.max.z};
    vec3 middle = v3_sub((vec3){area.min.x + size.x / 2, area.min.y + size.y / 2, 0}, shift);
    for (int axis = 0; axis < 3; axis++) {
        vec3 row = v4_xyz(to_world.row[axis]);
        if (fabs(row.z) < 1e-3) continue;
        double at = v3_dot(row, middle), slack = (fabs(row.x) * size.x + fabs(row.y) * size.y) / 2;
        double a = (low[axis] - at - slack) / row.z, b = (high[axis] - at + slack) / row.z;
        heights = (vec2){greater(heights.x, lesser(a, b)), lesser(heights.y, greater(a, b))};
    }
    return heights;
}

double gn_face_highest(const face *side, box2 area, box3 bounds) {
    area = box2_overlap(area, face_footprint(side, bounds));
    if (box2_is_empty(area)) return -HUGE_VAL;
    if (!side->light.lamp) return sun_heights(side, area, bounds).y;
    vec3 slant = {greater(-area.min.x, area.max.x), greater(-area.min.y, area.max.y), 1};
    double depth = greater(box3_span(bounds, side->to_light.row[3]).x,
                           box3_distance(bounds, side->light.position) / v3_length(slant));
    return 1 / greater(depth, 1e-30);
}

double gn_face_lowest(const face *side, box2 area, box3 bounds) {
    return side->light.lamp ? 0 : sun_heights(side, area, bounds).x;
}

double gn_face_scale_at(const face *side, box3 bounds) {
    return side->light.lamp ? box3_distance(bounds, side->light.position) / 2 : 1;
}

static hull lamp_pyramid(const face *side, double length) {
    const vec4 *rows = side->to_light.row;
    hull pyramid;
    for (int i = 0; i < 8; i++) {
        vec3 ray = v3_step(v4_xyz(rows[3]), v4_xyz(rows[0]),
                           i & 1 ? side->limit.max.x : side->limit.min.x);
        ray = v3_step(ray, v4_xyz(rows[1]), i & 2 ? side->limit.max.y : side->limit.min.y);
        pyramid.corners[i] = v3_step(side->light.position, ray, i & 4 ? length : length * 1e-6);
    }
    gn_hull_find_planes(&pyramid);
    return pyramid;
}

static box2 projected_bounds(const mat4 *matrix, const vec3 *points, int count) {
    box2 bounds = box2_empty();
    for (int i = 0; i < count; i++) {
        vec3 at = m4_project(matrix, points[i]);
        bounds = box2_union(bounds, box2_point(at.x, at.y));
    }
    return bounds;
}

box2 gn_face_turned_footprint(const face *side, box3 bounds, const mat4 *to_world) {
    mat4 to_light = m4_multiply(&side->to_light, to_world);
    if (!side->light.lamp) return box3_flatten(bounds, &to_light);
    box2 loose = face_footprint(side, box3_transform(bounds, to_world));
    if (box2_is_empty(loose) || box3_span(bounds, to_light.row[3]).x <= 0) return loose;
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] =
            (vec3){i & 1 ? bounds.max.x : bounds.min.x, i & 2 ? bounds.max.y : bounds.min.y,
                   i & 4 ? bounds.max.z : bounds.min.z};
    return box2_overlap(loose, projected_bounds(&to_light, corners, 8));
}

face_reach gn_face_reach(const face *side, const camera *view, const hull *frustum, box3 casters) {
    face_reach reach = {box2_empty(), box2_empty()};
    if (box2_is_empty(side->limit)) return reach;
    double farthest = 0;
    for (int i = 0; i < 8; i++)
        farthest = greater(farthest, v3_distance(frustum->corners[i], side->light.position));
    if (side->light.lamp) {
        hull pyramid = lamp_pyramid(side, lesser(side->light.range, farthest));
        vec3 points[MAX_OVERLAP_POINTS];
        int count = gn_hull_overlap(frustum, &pyramid, points);
        reach.area = box2_overlap(projected_bounds(&side->to_light, points, count), side->limit);
        reach.screen = projected_bounds(&view->to_screen, points, count);
    } else {
        reach.area = projected_bounds(&side->to_light, frustum->corners, 8);
        reach.screen = (box2){{-1, -1}, {1, 1}};
    }
    // Shadows fall only behind casters, give or take a penumbra.
    box2 behind = face_footprint(side, casters);
    double drop = side->light.lamp ? greater(0, gn_face_highest(side, side->limit, casters))
                                   : 4 * v3_length(box3_half_size(casters));
    double penumbra = box2_is_empty(behind) ? 0 : side->light.spread * drop;
    reach.area = box2_overlap(reach.area, box2_pad(behind, penumbra, penumbra));
    return reach;
}
