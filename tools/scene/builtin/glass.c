/* The stained glass: the designs lie side by side in one texture. Each cuts the plane into pieces,
 * and lead runs wherever two pieces meet. */
#include "paint.h"

#define CELL_WIDTH 1.6f /* metres of glass that the texture gives each design */
#define CELL_HEIGHT 4.0f
#define CELL_FOOT 0.8f /* how far the cell reaches below a design's origin */

enum { RUBY = 0xf0323c, COBALT = 0x2f62f5, SKY = 0x62c2ff, GOLD = 0xf7bd3a, AMBER = 0xff8f2e };
enum { EMERALD = 0x1ea476, JADE = 0x8fd0a0, VIOLET = 0xa256f0, PEARL = 0xfff3d6, LEAD = 0x38343a };

typedef enum role { FIELD, LATTICE, BORDER, RING, PETAL, HEART, ROLE_COUNT } role;

static const uint32_t palettes[GLASS_DESIGNS][ROLE_COUNT] = {
    {COBALT, SKY, GOLD, PEARL, RUBY, GOLD},
    {RUBY, AMBER, SKY, GOLD, COBALT, PEARL},
    {EMERALD, JADE, AMBER, PEARL, GOLD, RUBY},
    {COBALT, VIOLET, RUBY, GOLD, SKY, PEARL},
    {COBALT, SKY, EMERALD, GOLD, RUBY, GOLD}};

typedef struct piece {
    role role;
    int x, y; /* tell it from its neighbours of that role */
} piece;

/* A roundel of radius 1, with that many petals. */
static piece flower(vec2s point, float petals) {
    float radius = glms_vec2_norm(point), around = (atan2f(point.x, point.y) / TURN + 1) * petals;
    float tip = 0.42f + 0.4f * fabsf(cosf(GLM_PIf * around));
    if (radius < 0.22f) return (piece){HEART, 0, 0};
    if (radius < tip) return (piece){PETAL, (int)(around + 0.5f), 0};
    return (piece){radius < 0.82f ? LATTICE : RING, (int)around, -1};
}

static piece lancet(vec2s point) {
    const float spacing = 1.1f, roundel = 0.43f, diamond = 0.55f;
    vec2s from_roundel = XY(point.x, point.y - spacing * (floorf(point.y / spacing) + 0.5f));
    if (fabsf(point.x) > GLASS_RADIUS - 0.14f) return (piece){BORDER, 0, (int)(point.y / 0.37f)};
    if (glms_vec2_norm(from_roundel) < roundel)
        return flower(glms_vec2_divs(from_roundel, roundel), 4);
    int up = (int)floorf((point.y + point.x) / diamond + 0.5f);
    int down = (int)floorf((point.y - point.x) / diamond + 0.5f);
    return (piece){up == down ? LATTICE : FIELD, up, down};
}

static piece cut(int design, vec2s point) {
    if (design != GLASS_ROSE) return lancet(point);
    piece found = flower(glms_vec2_divs(point, GLASS_RADIUS), 8);
    if (found.role == LATTICE) found.role = FIELD;
    return found;
}

static bool same_piece(piece a, piece b) {
    return a.role == b.role && a.x == b.x && a.y == b.y;
}

vec4s glass_pattern(vec2s uv) {
    const float lead = 0.016f;
    float across = uv.x * GLASS_DESIGNS;
    int design = (int)across;
    vec2s point =
        XY((across - (float)design - 0.5f) * CELL_WIDTH, (1 - uv.y) * CELL_HEIGHT - CELL_FOOT);
    piece here = cut(design, point);
    if (!same_piece(here, cut(design, XY(point.x + lead, point.y))) ||
        !same_piece(here, cut(design, XY(point.x, point.y + lead))))
        return paint_srgb(LEAD, 1);
    return paint_srgb(palettes[design][here.role], 1 - 0.12f * paint_hash(here.x, here.y));
}

void glass_pane(pen p, const outline *shape, int design, float scale) {
    vec2s origin = XY(((float)design + 0.5f) / GLASS_DESIGNS, 1 - CELL_FOOT / CELL_HEIGHT);
    vec2s per_metre = XY(1 / (CELL_WIDTH * GLASS_DESIGNS * scale), -1 / (CELL_HEIGHT * scale));
    shape_sheet(pen_paint(p, GLASS, 0xffffff), shape, origin, per_metre);
}
