// Vectors, boxes and matrices in doubles, so that a world far from its origin still fits exactly.
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define PI 3.14159265358979323846

typedef struct vec2 {
    double x, y;
} vec2;
typedef struct vec3 {
    double x, y, z;
} vec3;
typedef struct vec4 {
    double x, y, z, w;
} vec4;
typedef struct mat4 {
    vec4 row[4];
} mat4;
typedef struct box2 {
    vec2 min, max;
} box2;
typedef struct box3 {
    vec3 min, max;
} box3;
typedef struct rect {
    int x, y, width, height;
} rect;
typedef struct float4 {
    float x, y, z, w;
} float4; // as the GPU takes it

// Unlike fmin and fmax, these compile to one instruction.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}
static inline double greater(double a, double b) {
    return a > b ? a : b;
}
static inline double clamped(double x, double low, double high) {
    return lesser(greater(x, low), high);
}
static inline int int_min(int a, int b) {
    return a < b ? a : b;
}
static inline int int_max(int a, int b) {
    return a > b ? a : b;
}
static inline int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

static inline bool all_finite(const float *values, int count) {
    float zero = 0; // stays 0 unless a value is NaN or infinite
    for (int i = 0; i < count; i++) zero += values[i] * 0;
    return zero == 0;
}

static inline vec3 v3_from(const float *xyz) {
    return (vec3){xyz[0], xyz[1], xyz[2]};
}
static inline vec3 v3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline vec3 v3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline vec3 v3_scale(vec3 a, double s) {
    return (vec3){a.x * s, a.y * s, a.z * s};
}
static inline vec3 v3_step(vec3 from, vec3 direction, double distance) {
    return v3_add(from, v3_scale(direction, distance));
}
static inline vec3 v3_abs(vec3 a) {
    return (vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}
static inline vec3 v3_min(vec3 a, vec3 b) {
    return (vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}
static inline vec3 v3_max(vec3 a, vec3 b) {
    return (vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}
static inline bool v3_equal(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline double v3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline vec3 v3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double v3_length(vec3 a) {
    return sqrt(v3_dot(a, a));
}
static inline double v3_distance(vec3 a, vec3 b) {
    return v3_length(v3_sub(a, b));
}
static inline vec3 v3_unit(vec3 a) {
    return v3_scale(a, 1 / v3_length(a));
}

static inline vec3 v4_xyz(vec4 a) {
    return (vec3){a.x, a.y, a.z};
}
static inline vec4 v4_from(vec3 a, double w) {
    return (vec4){a.x, a.y, a.z, w};
}
static inline double v4_dot(vec4 a, vec4 b) {
    return v3_dot(v4_xyz(a), v4_xyz(b)) + a.w * b.w;
}
static inline vec4 v4_mix(vec4 a, double s, vec4 b, double t) {
    return (vec4){a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t};
}
static inline vec3 v4_divide(vec4 a) {
    return v3_scale(v4_xyz(a), 1 / a.w);
}
static inline float4 f4(double x, double y, double z, double w) {
    return (float4){(float)x, (float)y, (float)z, (float)w};
}
static inline float4 f4_from(vec3 a, double w) {
    return f4(a.x, a.y, a.z, w);
}

// A plane is a vec4 whose value at a point is the distance in front of it.
static inline vec4 plane_through(vec3 point, vec3 normal) {
    return v4_from(normal, -v3_dot(normal, point));
}
static inline double plane_at(vec4 plane, vec3 point) {
    return v4_dot(plane, v4_from(point, 1));
}

static inline mat4 m4_translation(vec3 t) {
    return (mat4){{{1, 0, 0, t.x}, {0, 1, 0, t.y}, {0, 0, 1, t.z}, {0, 0, 0, 1}}};
}
static inline vec4 m4_apply(const mat4 *m, vec4 v) {
    return (vec4){v4_dot(m->row[0], v), v4_dot(m->row[1], v), v4_dot(m->row[2], v),
                  v4_dot(m->row[3], v)};
}
static inline vec3 m4_project(const mat4 *m, vec3 point) {
    return v4_divide(m4_apply(m, v4_from(point, 1)));
}
static inline mat4 m4_transpose(const mat4 *m) {
    const vec4 *r = m->row;
    return (mat4){{{r[0].x, r[1].x, r[2].x, r[3].x},
                   {r[0].y, r[1].y, r[2].y, r[3].y},
                   {r[0].z, r[1].z, r[2].z, r[3].z},
                   {r[0].w, r[1].w, r[2].w, r[3].w}}};
}
static inline mat4 m4_multiply(const mat4 *a, const mat4 *b) {
    mat4 product;
    for (int i = 0; i < 4; i++) {
        vec4 r = a->row[i];
        product.row[i] = v4_mix(v4_mix(b->row[0], r.x, b->row[1], r.y), 1,
                                v4_mix(b->row[2], r.z, b->row[3], r.w), 1);
    }
    return product;
}
static inline mat4 m4_from(const float *m, bool row_major) {
    mat4 rows;
    for (int i = 0; i < 4; i++, m += 4) rows.row[i] = (vec4){m[0], m[1], m[2], m[3]};
    return row_major ? rows : m4_transpose(&rows);
}
static inline void m4_store_rows(const mat4 *m, float4 *rows, int count) {
    for (int i = 0; i < count; i++) rows[i] = f4_from(v4_xyz(m->row[i]), m->row[i].w);
}
static inline void m4_store_columns(const mat4 *m, float4 columns[4]) {
    mat4 transposed = m4_transpose(m);
    m4_store_rows(&transposed, columns, 4);
}
// The vector whose dot product with x is the determinant of the rows x, a, b, c.
static inline vec4 v4_cross(vec4 a, vec4 b, vec4 c) {
    vec3 bc = v3_cross(v4_xyz(b), v4_xyz(c)), ca = v3_cross(v4_xyz(c), v4_xyz(a));
    vec3 ab = v3_cross(v4_xyz(a), v4_xyz(b));
    return v4_from(v3_step(v3_step(v3_scale(bc, a.w), ca, b.w), ab, c.w), -v3_dot(v4_xyz(a), bc));
}
static inline double m4_determinant(const mat4 *m) {
    return v4_dot(m->row[0], v4_cross(m->row[1], m->row[2], m->row[3]));
}
// m must not be singular.
static inline mat4 m4_inverse(const mat4 *m) {
    mat4 columns;
    for (int i = 0; i < 4; i++) {
        vec4 normal = v4_cross(m->row[(i + 1) & 3], m->row[(i + 2) & 3], m->row[(i + 3) & 3]);
        columns.row[i] = v4_mix(normal, 1 / v4_dot(m->row[i], normal), normal, 0);
    }
    return m4_transpose(&columns);
}

static inline box2 box2_empty(void) {
    return (box2){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}
static inline bool box2_is_empty(box2 b) {
    return !(b.min.x <= b.max.x && b.min.y <= b.max.y);
}
static inline vec2 box2_size(box2 b) {
    return (vec2){b.max.x - b.min.x, b.max.y - b.min.y};
}
static inline box2 box2_point(double x, double y) {
    return (box2){{x, y}, {x, y}};
}
static inline box2 box2_pad(box2 b, double x, double y) {
    return (box2){{b.min.x - x, b.min.y - y}, {b.max.x + x, b.max.y + y}};
}
// Adds a share of the box's size to each side.
static inline box2 box2_loosen(box2 b, double share) {
    return box2_pad(b, share * box2_size(b).x, share * box2_size(b).y);
}
static inline box2 box2_union(box2 a, box2 b) {
    return (box2){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                  {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}
static inline box2 box2_overlap(box2 a, box2 b) {
    return (box2){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y)},
                  {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y)}};
}
static inline bool box2_meets(box2 a, box2 b) {
    return !box2_is_empty(box2_overlap(a, b));
}
static inline bool box2_holds(box2 outer, box2 inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x &&
           outer.max.y >= inner.max.y;
}

static inline box3 box3_empty(void) {
    return (box3){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}
static inline bool box3_is_empty(box3 b) {
    return !(b.min.x <= b.max.x);
}
static inline vec3 box3_centre(box3 b) {
    return v3_scale(v3_add(b.min, b.max), 0.5);
}
static inline vec3 box3_half_size(box3 b) {
    return v3_scale(v3_sub(b.max, b.min), 0.5);
}
static inline box3 box3_around(vec3 centre, vec3 half_size) {
    return (box3){v3_sub(centre, half_size), v3_add(centre, half_size)};
}
static inline box3 box3_union(box3 a, box3 b) {
    return (box3){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}
static inline box3 box3_with(box3 b, vec3 point) {
    return box3_union(b, (box3){point, point});
}
static inline double box3_distance(box3 b, vec3 point) {
    return v3_distance(point, v3_min(v3_max(point, b.min), b.max));
}
static inline double box3_farthest(box3 b, vec3 point) {
    return v3_length(v3_max(v3_sub(b.max, point), v3_sub(point, b.min)));
}
// The least (x) and greatest (y) value of a plane over a box.
static inline vec2 box3_span(box3 b, vec4 plane) {
    double centre = plane_at(plane, box3_centre(b));
    double radius = v3_dot(v3_abs(v4_xyz(plane)), box3_half_size(b));
    return (vec2){centre - radius, centre + radius};
}
// m is affine and b is not empty.
static inline box3 box3_transform(box3 b, const mat4 *m) {
    vec2 x = box3_span(b, m->row[0]), y = box3_span(b, m->row[1]), z = box3_span(b, m->row[2]);
    return (box3){{x.x, y.x, z.x}, {x.y, y.y, z.y}};
}
// The x and y of that.
static inline box2 box3_flatten(box3 b, const mat4 *m) {
    vec2 x = box3_span(b, m->row[0]), y = box3_span(b, m->row[1]);
    return (box2){{x.x, y.x}, {x.y, y.y}};
}

static inline bool rect_is_empty(rect r) {
    return r.width <= 0 || r.height <= 0;
}
static inline double rect_area(rect r) {
    return (double)r.width * r.height;
}
static inline rect rect_union(rect a, rect b) {
    int x = int_min(a.x, b.x), y = int_min(a.y, b.y);
    return (rect){x, y, int_max(a.x + a.width, b.x + b.width) - x,
                  int_max(a.y + a.height, b.y + b.height) - y};
}
static inline rect rect_overlap(rect a, rect b) {
    int x = int_max(a.x, b.x), y = int_max(a.y, b.y);
    return (rect){x, y, int_min(a.x + a.width, b.x + b.width) - x,
                  int_min(a.y + a.height, b.y + b.height) - y};
}
static inline bool rect_holds(rect outer, rect inner) {
    return outer.x <= inner.x && outer.y <= inner.y &&
           outer.x + outer.width >= inner.x + inner.width &&
           outer.y + outer.height >= inner.y + inner.height;
}
// The squares of a coarser grid that a rectangle touches. It starts at no negative place.
static inline rect rect_in_steps(rect r, int step) {
    return (rect){r.x / step, r.y / step, divide_up(r.x + r.width, step) - r.x / step,
                  divide_up(r.y + r.height, step) - r.y / step};
}

// Takes the x and y of a box's least corner, then its greatest, to the lines between cells.
typedef struct cell_grid {
    double scale[4], shift[4];
    double first[4], last[4]; // limits; as constants, they would be compiled to branches
} cell_grid;

// Of columns by rows, laid over `whole`. A box counts as bigger by `slack`, a share of that.
static inline cell_grid grid_over(box2 whole, int columns, int rows, double slack) {
    double across = columns / box2_size(whole).x, up = rows / box2_size(whole).y;
    double x = -whole.min.x * across, y = -whole.min.y * up;
    return (cell_grid){.scale = {across, up, across, up},
                       .shift = {x - slack * columns, y - slack * rows, x + slack * columns + 1,
                                 y + slack * rows + 1},
                       .last = {columns, rows, columns, rows}};
}
// The cells that a box touches.
static inline rect grid_cells(const cell_grid *grid, box2 part) {
    const double sides[4] = {part.min.x, part.min.y, part.max.x, part.max.y};
    int lines[4];
    for (int i = 0; i < 4; i++)
        lines[i] =
            (int)clamped(sides[i] * grid->scale[i] + grid->shift[i], grid->first[i], grid->last[i]);
    return (rect){lines[0], lines[1], lines[2] - lines[0], lines[3] - lines[1]};
}
static inline rect rect_of_cells(box2 part, box2 whole, int columns, int rows) {
    cell_grid grid = grid_over(whole, columns, rows, 0);
    rect cells = grid_cells(&grid, part);
    return rect_is_empty(cells) ? (rect){0, 0, 0, 0} : cells;
}
