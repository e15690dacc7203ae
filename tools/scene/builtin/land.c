/* The ground: level round the yard, and rising into hills. */
#include "paint.h"
#include "parts.h"

enum { RINGS = 24, SPOKES = 80 };
#define LAND_RADIUS 110.0f

static float field(float x, float z, float wavelength) {
    return paint_noise(x / wavelength, z / wavelength, 64);
}

float land_height(float x, float z) {
    return glm_smoothstep(22, 100, hypotf(x, z)) * 11 * field(x, z, 30);
}

static vec3s land_color(float x, float z) {
    float dryness = 0.55f * field(x, z, 4.5f) + 0.45f * field(x, z, 17);
    vec3s color = glms_vec3_lerp(paint_linear(0x628c50), paint_linear(0xa6ae62), dryness);
    float haze = glm_smoothstep(18, LAND_RADIUS, hypotf(x, z));
    return glms_vec3_lerp(color, paint_linear(0x8fb4c4), haze);
}

static void land_vertex(pen p, float x, float z) {
    float y = land_height(x, z);
    p.color = land_color(x, z);
    vec3s normal = XYZ(y - land_height(x + 1, z), 1, y - land_height(x, z + 1));
    pen_vertex(&p, XYZ(x, y, z), normal, NULL);
}

void build_land(pen p) {
    p.finish = GRASS;
    land_vertex(p, 0, 0);
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        float out = (float)(ring + 1) / RINGS;
        float radius = LAND_RADIUS * out * glm_lerp(0.35f, 1, out * out);
        for (uint32_t spoke = 0; spoke < SPOKES; spoke++) {
            float angle = TURN * (float)spoke / SPOKES;
            land_vertex(p, radius * sinf(angle), radius * cosf(angle));
            uint32_t here = 1 + ring * SPOKES + spoke;
            uint32_t next = 1 + ring * SPOKES + (spoke + 1) % SPOKES;
            if (ring == 0)
                pen_triangle(&p, 0, here, next);
            else
                pen_quad(&p, here - SPOKES, here, next, next - SPOKES);
        }
    }
    pen_finish(p, "land");
}
