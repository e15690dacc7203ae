/* The shapes that everything is made of. */
#include "pen.h"

#include <assert.h>
#include <string.h>

void outline_add(outline *shape, float x, float y) {
    assert(shape->count < OUTLINE_ROOM);
    shape->points[shape->count++] = XY(x, y);
}

void outline_arc(outline *shape, vec2s centre, float radius, float from, float to, int steps) {
    for (int i = 0; i <= steps; i++) {
        float angle = glm_lerp(from, to, (float)i / (float)steps);
        outline_add(shape, centre.x + radius * cosf(angle), centre.y + radius * sinf(angle));
    }
}

outline outline_mirrored(const outline *shape) {
    outline mirrored = {0};
    for (int i = shape->count - 1; i >= 0; i--)
        outline_add(&mirrored, -shape->points[i].x, shape->points[i].y);
    return mirrored;
}

static float left_turn(vec2s a, vec2s b, vec2s c) {
    return glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(c, a));
}

/* Whether corner i of the remaining polygon is convex, with no other corner in its triangle. */
static bool is_ear(const vec2s *points, const uint32_t *left, int count, int i) {
    const float touching = 1e-6f;
    vec2s a = points[left[(i + count - 1) % count]], b = points[left[i]];
    vec2s c = points[left[(i + 1) % count]];
    for (int k = 2; k < count - 1; k++) {
        vec2s other = points[left[(i + k) % count]];
        if (left_turn(a, b, other) > -touching && left_turn(b, c, other) > -touching &&
            left_turn(c, a, other) > -touching)
            return false;
    }
    return left_turn(a, b, c) > touching;
}

/* Triangulates by clipping ears. The outline's vertices start at first. */
static void fill(const pen *p, const outline *shape, uint32_t first, bool reversed) {
    uint32_t left[OUTLINE_ROOM] = {0};
    for (int i = 0; i < shape->count; i++) left[i] = (uint32_t)i;
    for (int count = shape->count; count >= 3; count--) {
        int i = 0;
        while (i < count - 1 && !is_ear(shape->points, left, count, i)) i++;
        uint32_t before = first + left[(i + count - 1) % count];
        uint32_t after = first + left[(i + 1) % count];
        pen_triangle(p, reversed ? after : before, first + left[i], reversed ? before : after);
        memmove(&left[i], &left[i + 1], (size_t)(count - i - 1) * sizeof *left);
    }
}

static uint32_t next_vertex(const pen *p) {
    return (uint32_t)p->shop->parts[p->finish].primitive.vertex_count;
}

static vec3s at_depth(vec2s point, float z) {
    return XYZ(point.x, point.y, z);
}

void shape_sheet(pen p, const outline *shape, vec2s uv_origin, vec2s uv_scale) {
    uint32_t first = next_vertex(&p);
    for (int i = 0; i < shape->count; i++) {
        vec2s uv = glms_vec2_add(uv_origin, glms_vec2_mul(shape->points[i], uv_scale));
        pen_vertex(&p, at_depth(shape->points[i], 0), XYZ(0, 0, 1), &uv);
    }
    fill(&p, shape, first, false);
}

static void prism_face(const pen *p, const outline *shape, float z) {
    uint32_t first = next_vertex(p);
    for (int i = 0; i < shape->count; i++)
        pen_vertex(p, at_depth(shape->points[i], z), XYZ(0, 0, z), NULL);
    fill(p, shape, first, z < 0);
}

/* To the right of the way from a to b. */
static vec2s outward(vec2s a, vec2s b) {
    return glms_vec2_normalize(XY(b.y - a.y, a.x - b.x));
}

void shape_prism(pen p, const outline *shape, float depth) {
    float z = depth / 2;
    prism_face(&p, shape, z);
    prism_face(&p, shape, -z);
    for (int i = 0; i < shape->count; i++) {
        vec2s a = shape->points[i], b = shape->points[(i + 1) % shape->count];
        vec3s corners[] = {at_depth(a, z), at_depth(a, -z), at_depth(b, -z), at_depth(b, z)};
        uint32_t first = next_vertex(&p);
        for (int k = 0; k < 4; k++) pen_vertex(&p, corners[k], at_depth(outward(a, b), 0), NULL);
        pen_quad(&p, first, first + 1, first + 2, first + 3);
    }
}

void shape_box(pen p, float width, float height, float depth) {
    float x = width / 2;
    shape_prism(p, &(outline){4, {{{-x, 0}}, {{x, 0}}, {{x, height}}, {{-x, height}}}}, depth);
}

/* The normal at one end of a profile's segment: shared with the next unless they form a crease. */
static vec2s lathe_normal(const vec2s *profile, int count, int segment, int neighbour) {
    vec2s own = outward(profile[segment], profile[segment + 1]);
    if (neighbour < 0 || neighbour > count - 2) return own;
    vec2s other = outward(profile[neighbour], profile[neighbour + 1]);
    return glms_vec2_dot(own, other) > 0.75f ? glms_vec2_add(own, other) : own;
}

static uint32_t lathe_ring(const pen *p, vec2s point, vec2s normal, int sides) {
    uint32_t first = next_vertex(p);
    for (int i = 0; i < sides; i++) {
        float angle = TURN * ((float)i + 0.5f) / (float)sides, x = sinf(angle), z = cosf(angle);
        pen_vertex(p, XYZ(point.x * x, point.y, point.x * z),
                   XYZ(normal.x * x, normal.y, normal.x * z), NULL);
    }
    return first;
}

void shape_lathe(pen p, const vec2s *profile, int count, int sides) {
    for (int i = 0; i < count - 1; i++) {
        uint32_t low = lathe_ring(&p, profile[i], lathe_normal(profile, count, i, i - 1), sides);
        uint32_t high =
            lathe_ring(&p, profile[i + 1], lathe_normal(profile, count, i, i + 1), sides);
        for (uint32_t k = 0; k < (uint32_t)sides; k++) {
            uint32_t next = (k + 1) % (uint32_t)sides;
            if (profile[i].x > 0) pen_triangle(&p, low + k, low + next, high + next);
            if (profile[i + 1].x > 0) pen_triangle(&p, low + k, high + next, high + k);
        }
    }
}

void shape_rod(pen p, vec3s from, vec3s to, float from_radius, float to_radius, int sides) {
    float length = glms_vec3_distance(from, to);
    vec3s way = glms_vec3_normalize(glms_vec3_sub(to, from));
    p = pen_turn(pen_move(p, from.x, from.y, from.z), atan2f(way.x, way.z));
    p = pen_pitch(p, acosf(glm_clamp(way.y, -1, 1)));
    vec2s profile[] = {{{0, 0}}, {{from_radius, 0}}, {{to_radius, length}}, {{0, length}}};
    shape_lathe(p, profile, to_radius > 0 ? 4 : 3, sides);
}

void shape_ball(pen p, float radius) {
    outline profile = {0};
    outline_arc(&profile, XY(0, 0), radius, -TURN / 4, TURN / 4, 6);
    profile.points[0].x = profile.points[6].x = 0;
    shape_lathe(p, profile.points, profile.count, 10);
}
