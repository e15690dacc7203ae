#include "survey.h"

#include <glib.h>

enum { SOLID = 1, FACES_UP = 2, WALKABLE = 4 }; /* a cell's bits */
enum { SIDE = SURVEY_SIDE, HEADROOM = SIDE / 8, MOST_SAMPLES = 50 * 1000 * 1000 };

static void to_cells(const survey *grid, const float *point, vec3 cell) {
    for (int i = 0; i < 3; i++) cell[i] = point[i] / grid->cell_size[i];
}

static int cell_index(float place) {
    return place > 0 ? (int)MIN(place, SIDE - 1) : 0;
}

static void mark_triangle(survey *grid, vec3 corners[3], uint8_t bits) {
    vec3 a, u, v;
    to_cells(grid, corners[0], a);
    to_cells(grid, corners[1], u);
    to_cells(grid, corners[2], v);
    glm_vec3_sub(u, a, u);
    glm_vec3_sub(v, a, v);
    int steps = 1 + (int)fminf(1.5f * fmaxf(glm_vec3_norm(u), glm_vec3_norm(v)), 3 * SIDE);
    if (grid->samples > MOST_SAMPLES) steps = 1;
    grid->samples += steps * steps / 2;
    for (int i = 0; i <= steps; i++) {
        for (int j = 0; i + j <= steps; j++) {
            int at[3];
            for (int k = 0; k < 3; k++)
                at[k] = cell_index(a[k] + (u[k] * (float)i + v[k] * (float)j) / (float)steps);
            grid->cells[at[0]][at[2]][at[1]] |= bits;
        }
    }
}

static void mark_instance(survey *grid, const scene_pose *pose, int index) {
    const scene_instance *instance = &pose->instances[index];
    const scene_primitive *primitive = &pose->scene->primitives[instance->primitive];
    g_autofree float *positions = g_new(float, 3 * (size_t)primitive->vertex_count);
    scene_pose_vertices(pose, index, positions, NULL);
    float scale = 1 / glm_vec3_max(grid->cell_size); /* so that no product overflows */
    for (int i = 0; i < primitive->index_count; i += 3) {
        vec3 corners[3], edges[2], normal;
        for (int k = 0; k < 3; k++)
            glm_vec3_copy(positions + 3 * (size_t)primitive->indices[i + k], corners[k]);
        for (int k = 0; k < 2; k++) {
            glm_vec3_sub(corners[k + 1], corners[0], edges[k]);
            glm_vec3_scale(edges[k], scale, edges[k]);
        }
        glm_vec3_cross(edges[0], edges[1], normal);
        float rise = (instance->mirrored ? -normal[1] : normal[1]) / glm_vec3_norm(normal);
        mark_triangle(grid, corners,
                      SOLID | (rise > 0.1f ? FACES_UP : 0) | (rise > 0.93f ? WALKABLE : 0));
    }
}

/* Of a huge scene, only a share of the detailed instances is marked. */
static void mark_scene(survey *grid, const scene_pose *pose) {
    const double most_triangles = 2e6;
    const int plain_triangles = 100;
    double triangles = 1;
    for (int i = 0; i < pose->instance_count; i++)
        triangles += pose->scene->primitives[pose->instances[i].primitive].index_count / 3.0;
    int stride = (int)ceil(triangles / most_triangles);
    for (int i = 0; i < pose->instance_count; i++) {
        int indices = pose->scene->primitives[pose->instances[i].primitive].index_count;
        if (i % stride == 0 || indices <= 3 * plain_triangles) mark_instance(grid, pose, i);
    }
}

/* Heights in cells; -1 where there is no such thing. */
typedef struct column {
    int bottom, top;
    int floor;   /* the lowest walkable surface, unless it is near the top */
    int ceiling; /* the first thing well above that */
} column;

static column read_column(const survey *grid, int x, int z) {
    column c = {-1, -1, -1, -1};
    for (int y = 0; y < SIDE; y++) {
        uint8_t bits = grid->cells[x][z][y];
        if (!bits) continue;
        if (c.floor < 0 && bits & WALKABLE && y < SIDE * 3 / 5) c.floor = y;
        if (c.floor >= 0 && c.ceiling < 0 && y > c.floor + HEADROOM) c.ceiling = y;
        if (c.bottom < 0) c.bottom = y;
        c.top = y;
    }
    return c;
}

/* Counts of columns. */
typedef struct census {
    float covered, floors, low_floors, roofs;
    float plain_roofs; /* flat lids, and ceilings with no outside: not made to be looked at */
} census;

static census count_columns(const survey *grid) {
    census n = {0};
    for (int i = 0; i < SURVEY_COLUMNS; i++) {
        column c = read_column(grid, i / SIDE, i % SIDE);
        if (c.top >= 0) n.covered++;
        if (c.floor >= 0) n.floors++;
        if (c.floor >= 0 && c.floor < SIDE / 3) n.low_floors++;
        if (c.ceiling < 0) continue;
        n.roofs++;
        if (c.top >= SIDE - 2 || !(grid->cells[i / SIDE][i % SIDE][c.top] & FACES_UP))
            n.plain_roofs++;
    }
    return n;
}

static survey_kind classify(const survey *grid, census n) {
    float spread = fminf(grid->cell_size[0], grid->cell_size[2]) / grid->cell_size[1];
    bool on_one_floor =
        spread > 0.8f && n.covered > 0.2f * SURVEY_COLUMNS && n.low_floors > 0.7f * n.covered;
    /* A game's level may be cut into a solid block, with floors at many heights under arches. */
    bool carved = spread > 1.3f && n.covered > 0.8f * SURVEY_COLUMNS &&
                  n.floors > 0.4f * n.covered && n.roofs > 0.5f * n.floors;
    if (!on_one_floor && !carved) return SURVEY_MODEL;
    if (n.roofs < 0.85f * n.floors) return SURVEY_OPEN;
    if (n.plain_roofs > 0.7f * n.roofs) return SURVEY_INTERIOR;
    return on_one_floor ? SURVEY_MODEL : SURVEY_OPEN; /* a house, or a level with shaped roofs */
}

survey *survey_create(const scene_pose *pose, const scene_bounds *bounds) {
    survey *grid = g_new0(survey, 1);
    for (int i = 0; i < 3; i++)
        grid->cell_size[i] = (float)(bounds->max[i] - bounds->min[i]) / SIDE;
    float least = fmaxf(glm_vec3_max(grid->cell_size) / 1000, FLT_MIN);
    glm_vec3_maxv(grid->cell_size, (vec3){least, least, least}, grid->cell_size);
    mark_scene(grid, pose);
    census n = count_columns(grid);
    grid->kind = classify(grid, n);
    grid->floor_share = n.floors / fmaxf(n.covered, 1);
    return grid;
}

static void cell_point(const survey *grid, int x, float y, int z, vec3 point) {
    glm_vec3_mul((vec3){(float)x + 0.5f, y, (float)z + 0.5f}, (float *)grid->cell_size, point);
}

static bool is_by_floor(const survey *grid, int x, int z) {
    enum { REACH = 4 };
    int floors = 0;
    for (int i = MAX(x - REACH, 0); i <= MIN(x + REACH, SIDE - 1); i++)
        for (int k = MAX(z - REACH, 0); k <= MIN(z + REACH, SIDE - 1); k++)
            if (read_column(grid, i, k).floor >= 0 && ++floors > REACH * REACH / 2) return true;
    return false;
}

int survey_outline(const survey *grid, vec3 *points) {
    int count = 0;
    for (int i = 0; i < SURVEY_COLUMNS; i++) {
        int x = i / SIDE, z = i % SIDE;
        column c = read_column(grid, x, z);
        if (c.top < 0 || (grid->kind != SURVEY_MODEL && !is_by_floor(grid, x, z))) continue;
        cell_point(grid, x, (float)(c.floor < 0 || grid->kind == SURVEY_MODEL ? c.bottom : c.floor),
                   z, points[count++]);
        cell_point(grid, x, (float)c.top + 1, z, points[count++]);
    }
    return count;
}

/* To the first solid cell, or to where the ray leaves the grid. */
static float free_distance(const survey *grid, vec3 from, vec3 direction) {
    vec3 at, step, magnitudes;
    to_cells(grid, from, at);
    to_cells(grid, direction, step);
    glm_vec3_abs(step, magnitudes);
    float length = 0.7f / glm_vec3_max(magnitudes);
    int steps = 0;
    for (; glm_vec3_min(at) >= 0 && glm_vec3_max(at) < SIDE; steps++) {
        if (grid->cells[cell_index(at[0])][cell_index(at[2])][cell_index(at[1])]) break;
        glm_vec3_muladds(step, length, at);
    }
    return (float)steps * length;
}

static void heading_direction(float heading, float slope, vec3 direction) {
    glm_vec3_normalize_to((vec3){sinf(heading), slope, cosf(heading)}, direction);
}

/* The geometric mean of the distances in view, so that one thing in the way counts for much. */
static float openness(const survey *grid, vec3 eye, float heading) {
    enum { ACROSS = 7, UP = 3 };
    float sum = 0;
    for (int i = 0; i < ACROSS * UP; i++) {
        int across = i % ACROSS - ACROSS / 2, up = i / ACROSS - UP / 2;
        vec3 direction;
        heading_direction(heading + 0.22f * (float)across, 0.2f * (float)up, direction);
        sum += logf(fmaxf(free_distance(grid, eye, direction), FLT_MIN));
    }
    return expf(sum / (ACROSS * UP));
}

survey_view survey_look_inside(const survey *grid) {
    enum { HEADINGS = 12, SPACING = 3 };
    survey_view view = {.direction = {0, 0, -1}};
    for (int x = SPACING; x < SIDE - 1; x += SPACING) {
        for (int z = SPACING; z < SIDE - 1; z += SPACING) {
            column c = read_column(grid, x, z);
            vec3 eye;
            cell_point(grid, x, (float)(c.floor + 1 + c.ceiling) / 2, z, eye);
            for (int h = 0; c.ceiling >= 0 && h < HEADINGS; h++) {
                float heading = 2 * GLM_PIf * ((float)h + 0.5f) / HEADINGS;
                float room = openness(grid, eye, heading);
                if (room <= view.room) continue;
                view.room = room;
                glm_vec3_copy(eye, view.eye);
                heading_direction(heading, -0.1f, view.direction);
            }
        }
    }
    vec3 aside;
    heading_direction(atan2f(view.direction[0], view.direction[2]) + 0.4f, 0, aside);
    glm_vec3_copy(view.eye, view.lamp);
    glm_vec3_muladds(aside, 0.45f * free_distance(grid, view.eye, aside), view.lamp);
    view.lamp[1] += 0.4f * free_distance(grid, view.lamp, GLM_YUP);
    view.room /= 2;
    return view;
}
