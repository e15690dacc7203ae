#include "masonry.h"

#include "paint.h"

/* Each side of an arch's head is an arc of this radius, in half-widths, about a point on the
 * springing line. */
#define HEAD_RADIUS 1.6f

static float head_angle(float radius, float centre_offset) {
    return acosf(centre_offset / radius);
}

void arch_descend(outline *shape, arch opening) {
    float radius = HEAD_RADIUS * opening.half_width, offset = radius - opening.half_width;
    int apex = shape->count;
    outline_arc(shape, XY(-offset, opening.spring), radius, head_angle(radius, offset), 0, 6);
    shape->points[apex].x = 0;
    outline_add(shape, opening.half_width, opening.sill);
}

outline arch_opening(arch opening) {
    outline right = {0}, whole = {0};
    arch_descend(&right, (arch){opening.half_width, 0, opening.spring - opening.sill});
    for (int i = 1 - right.count; i < right.count; i++) {
        vec2s point = right.points[i < 0 ? -i : i];
        outline_add(&whole, i < 0 ? point.x : -point.x, point.y);
    }
    return whole;
}

/* The inner and outer edges may span different angles, so that two arcs can meet in a mitre. */
static void wedges(pen p, float radius, vec2s inner, vec2s outer, int stones, vec2s section) {
    for (int i = 0; i < stones; i++) {
        float from = (float)i / (float)stones, to = (float)(i + 1) / (float)stones;
        outline wedge = {0};
        outline_arc(&wedge, XY(0, 0), radius + section.x, glm_lerp(outer.x, outer.y, from),
                    glm_lerp(outer.x, outer.y, to), 1);
        outline_arc(&wedge, XY(0, 0), radius, glm_lerp(inner.x, inner.y, to),
                    glm_lerp(inner.x, inner.y, from), 1);
        shape_prism(pen_weather(p, 0.16f), &wedge, section.y);
    }
}

void masonry_arc(pen p, float radius, vec2s angles, int stones, float width, float depth) {
    wedges(p, radius, angles, angles, stones, XY(width, depth));
}

void masonry_arch(pen p, arch opening, float width, float depth) {
    float radius = HEAD_RADIUS * opening.half_width, offset = radius - opening.half_width;
    for (int side = 0; side < 2; side++) {
        pen centre = pen_move(pen_turn(p, GLM_PIf * (float)side), -offset, opening.spring, 0);
        wedges(centre, radius, XY(0, head_angle(radius, offset)),
               XY(0, head_angle(radius + width, offset)), 6, XY(width, depth));
    }
}

void masonry_surround(pen p, arch opening, float width, float depth) {
    opening.half_width -= 0.03f;
    masonry_arch(p, opening, width, depth);
    int courses = (int)((opening.spring - opening.sill) / 0.31f) + 1;
    float height = (opening.spring - opening.sill) / (float)courses;
    for (int i = 0; i < 2 * courses; i++) {
        int course = i / 2;
        float length = course % 2 ? width : 1.45f * width;
        pen stone = pen_move(pen_turn(p, GLM_PIf * (float)(i % 2)), opening.half_width + length / 2,
                             opening.sill + height * (float)course, 0);
        shape_box(pen_weather(stone, 0.16f), length, height, depth);
    }
}

void masonry_wall(pen p, const outline *right_half, float depth) {
    outline left_half = outline_mirrored(right_half);
    p = pen_paint(p, MASONRY, WALL_COLOR);
    shape_prism(p, right_half, depth);
    shape_prism(p, &left_half, depth);
}

void masonry_buttress(pen p, float height) {
    float step = 0.45f * height;
    outline side = {7,
                    {{{0, 0}},
                     {{0.95f, 0}},
                     {{0.95f, step}},
                     {{0.6f, step + 0.45f}},
                     {{0.6f, height - 0.7f}},
                     {{0.1f, height}},
                     {{0, height}}}};
    shape_prism(pen_paint(p, MASONRY, WALL_COLOR), &side, 0.5f);
    shape_box(pen_move(pen_paint(p, STONE, TRIM_COLOR), 0.5f, 0, 0), 1.04f, 0.42f, 0.64f);
}

void masonry_column(pen p, float height, bool broken) {
    const float radius = 0.2f, neck = height - 0.45f;
    p = pen_paint(p, STONE, TRIM_COLOR);
    shape_box(p, 0.66f, 0.22f, 0.66f);
    vec2s base[] = {{{0, 0.2f}},      {{0.3f, 0.2f}},   {{0.31f, 0.27f}}, {{0.28f, 0.33f}},
                    {{0.23f, 0.36f}}, {{0.23f, 0.42f}}, {{0, 0.42f}}};
    shape_lathe(p, base, COUNT(base), 14);
    int drums = (int)(height / 0.5f) + 1;
    float drum = (height - 0.5f) / (float)drums;
    for (int i = 0; i < drums; i++)
        shape_rod(pen_weather(p, 0.12f), XYZ(0, 0.4f + drum * (float)i, 0),
                  XYZ(0, 0.4f + drum * (float)(i + 1), 0), radius, radius, 14);
    if (broken) return;
    vec2s capital[] = {{{0, 0}},        {{0.24f, 0}},     {{0.24f, 0.05f}}, {{0.21f, 0.07f}},
                       {{0.24f, 0.2f}}, {{0.32f, 0.33f}}, {{0, 0.33f}}};
    shape_lathe(pen_move(p, 0, neck, 0), capital, COUNT(capital), 14);
    shape_box(pen_move(p, 0, height - 0.13f, 0), 0.68f, 0.13f, 0.68f);
}
