#include "truth.h"

typedef struct traced_pixel {
    vec3 shade;
    vec4 plane;  // of its surface
    bool scored; // a surface that the light reaches and does not graze
} traced_pixel;

static vec3 normal_of(const triangle *face) {
    return v3_cross(v3_sub(face->corners[1], face->corners[0]),
                    v3_sub(face->corners[2], face->corners[0]));
}

// In units of `direction`; HUGE_VAL for a miss.
static double distance_to(const triangle *face, vec3 origin, vec3 direction) {
    vec3 normal = normal_of(face);
    double distance = v3_dot(normal, v3_sub(face->corners[0], origin)) / v3_dot(normal, direction);
    if (!(distance > 1e-6) || v3_length(normal) < 1e-9) return HUGE_VAL;
    vec3 point = v3_step(origin, direction, distance);
    for (int k = 0; k < 3; k++) {
        vec3 from = face->corners[k], edge = v3_sub(face->corners[(k + 1) % 3], from);
        if (v3_dot(v3_cross(edge, v3_sub(point, from)), normal) < 0) return HUGE_VAL;
    }
    return distance;
}

static traced_pixel light_point(const studio *s, vec3 point, vec3 normal) {
    const gn_light *light = s->lights;
    vec3 axis = v3_unit(v3_from(light->direction));
    vec3 to_light =
        light->type == GN_SUN ? v3_scale(axis, -1e3) : v3_sub(v3_from(light->position), point);
    bool reached =
        (light->type != GN_SPOT || -v3_dot(v3_unit(to_light), axis) > cos((double)light->cone)) &&
        (light->range == 0 || v3_length(to_light) < light->range);
    traced_pixel result = {grey(1), plane_through(point, normal),
                           fabs(v3_dot(normal, v3_unit(to_light))) > 0.15};
    if (reached && v3_dot(normal, to_light) < 0) result.shade = grey(0);
    for (int i = 0; reached && i < s->triangle_count; i++) {
        const triangle *face = &s->triangles[i];
        if (!face->casts || distance_to(face, point, to_light) >= 1) continue;
        result.shade = (vec3){result.shade.x * face->transmit.x, result.shade.y * face->transmit.y,
                              result.shade.z * face->transmit.z};
    }
    return result;
}

static traced_pixel trace_pixel(const studio *s, const mat4 *from_clip, int x, int y) {
    vec3 at = {(2 * x + 1.0) / SIDE - 1, (2 * y + 1.0) / SIDE - 1,
               s->clip & GN_REVERSED_Z ? 1 : -1};
    vec3 origin = m4_project(from_clip, at);
    at.z *= -0.999999;
    vec3 ray = v3_sub(m4_project(from_clip, at), origin);
    ray = v3_unit(ray);
    double nearest = v3_distance(m4_project(from_clip, at), origin);
    const triangle *seen = NULL;
    for (int i = 0; i < s->triangle_count; i++) {
        double distance =
            s->triangles[i].drawn ? distance_to(&s->triangles[i], origin, ray) : HUGE_VAL;
        if (distance < nearest) seen = &s->triangles[i];
        nearest = lesser(nearest, distance);
    }
    if (!seen) return (traced_pixel){.shade = grey(1), .scored = true};
    vec3 normal = v3_unit(normal_of(seen));
    return light_point(s, v3_step(origin, ray, nearest),
                       v3_scale(normal, v3_dot(normal, ray) < 0 ? 1 : -1));
}

static traced_pixel traced[SIDE][SIDE];

static bool is_clear_of_edges(int x, int y, int margin) {
    const traced_pixel *centre = &traced[y][x];
    for (int j = y - margin; j <= y + margin; j++)
        for (int i = x - margin; i <= x + margin; i++) {
            vec4 bend = v4_mix(traced[j][i].plane, 1, centre->plane, -1);
            if (v3_distance(traced[j][i].shade, centre->shade) > 1e-6 || v4_dot(bend, bend) > 1e-6)
                return false;
        }
    return centre->scored;
}

void assert_matches_rays(const studio *s, int margin) {
    mat4 to_clip = m4_multiply(&s->projection, &s->view), from_clip = m4_inverse(&to_clip);
    for (int i = 0; i < SIDE * SIDE; i++)
        traced[i / SIDE][i % SIDE] = trace_pixel(s, &from_clip, i % SIDE, i / SIDE);
    int lit = 0, shaded = 0;
    for (int y = margin; y < SIDE - margin; y++)
        for (int x = margin; x < SIDE - margin; x++) {
            if (!is_clear_of_edges(x, y, margin)) continue;
            const uint8_t *pixel = s->pixels[y][x];
            vec3 expected = traced[y][x].shade,
                 shade = {pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0};
            *(v3_equal(expected, grey(1)) ? &lit : &shaded) += 1;
            if (v3_distance(shade, expected) > 0.1)
                fail_msg(
                    "light type %d, technique %d, path %d: pixel (%d, %d) has red %.2f, not %.2f",
                    s->lights->type, s->lights->technique, s->path, x, y, shade.x, expected.x);
        }
    assert_in_range(lit, 100, SIDE * SIDE);
    assert_in_range(shaded, 100, SIDE * SIDE);
}
