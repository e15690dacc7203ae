#include "truth.h"

enum { LIGHT_SAMPLES = 128 };

// A triangle as the rays from one point see it.
typedef struct wedge {
    vec3 sides[3]; // a ray that meets it is in front of these planes through the point
    double volume;
} wedge;

static wedge wedge_of(const triangle *face, vec3 origin) {
    vec3 a = v3_sub(face->corners[0], origin), b = v3_sub(face->corners[1], origin),
         c = v3_sub(face->corners[2], origin);
    if (v3_dot(a, v3_cross(b, c)) < 0) {
        vec3 first = a;
        a = b;
        b = first;
    }
    return (wedge){{v3_cross(a, b), v3_cross(b, c), v3_cross(c, a)}, v3_dot(a, v3_cross(b, c))};
}

// In units of `ray`; HUGE_VAL for a miss.
static double distance_along(const wedge *seen, vec3 ray) {
    double sum = 0;
    for (int k = 0; k < 3; k++) {
        double side = v3_dot(seen->sides[k], ray);
        if (side < 0) return HUGE_VAL;
        sum += side;
    }
    return sum > 0 ? seen->volume / sum : HUGE_VAL;
}

static vec3 normal_of(const triangle *face) {
    return v3_cross(v3_sub(face->corners[1], face->corners[0]),
                    v3_sub(face->corners[2], face->corners[0]));
}

static traced_picture traced;
static vec4
    balls[MOST_TRIANGLES]; // round each triangle: centre and radius, which is 0 for a sliver
static vec2 disc_samples[LIGHT_SAMPLES];

// The rays from a point to a light: its centre, plus so much of two radii.
typedef struct beam {
    vec3 origin, centre, across, up;
    double radius, length; // the length is in units of the rays
    vec3 axis;             // the centre, at unit length
    double widening;       // the radius for each unit along that
} beam;

static bool beam_misses_ball(const beam *rays, vec4 ball) {
    vec3 offset = v3_sub(v4_xyz(ball), rays->origin);
    double along = v3_dot(offset, rays->axis);
    double reach = ball.w + rays->widening * (fabs(along) + ball.w);
    return ball.w == 0 || v3_dot(offset, offset) - along * along > 1.01 * reach * reach;
}

static bool beam_misses(const beam *rays, const wedge *seen) {
    for (int k = 0; k < 3; k++) {
        double side = v3_dot(seen->sides[k], rays->centre);
        if (side < 0 &&
            side * side > rays->radius * rays->radius * v3_dot(seen->sides[k], seen->sides[k]))
            return true;
    }
    return false;
}

static vec3 light_through(const studio *s, const beam *rays, const triangle *surface) {
    int samples = rays->radius > 0 ? LIGHT_SAMPLES : 1;
    vec3 through[LIGHT_SAMPLES], sum = grey(0);
    bool shaded = false;
    for (int i = 0; i < s->triangle_count; i++) {
        const triangle *face = &s->triangles[i];
        if (!face->casts || face->layers & s->lights->ignored_layers || face == surface ||
            beam_misses_ball(rays, balls[i]))
            continue;
        wedge seen = wedge_of(face, rays->origin);
        if (beam_misses(rays, &seen)) continue;
        for (int k = 0; !shaded && k < samples; k++) through[k] = grey(1);
        shaded = true;
        for (int k = 0; k < samples; k++) {
            vec3 ray = v3_step(v3_step(rays->centre, rays->across, disc_samples[k].x), rays->up,
                               disc_samples[k].y);
            if (distance_along(&seen, ray) >= rays->length) continue;
            through[k] = (vec3){through[k].x * face->transmit.x, through[k].y * face->transmit.y,
                                through[k].z * face->transmit.z};
        }
    }
    for (int k = 0; shaded && k < samples; k++) sum = v3_add(sum, through[k]);
    return shaded ? v3_scale(sum, 1.0 / samples) : grey(1);
}

static beam beam_to(const gn_light *light, vec3 point, bool soft) {
    bool sun = light->type == GN_SUN;
    beam rays = {.origin = point,
                 .centre = sun ? v3_scale(v3_unit(v3_from(light->direction)), -1)
                               : v3_sub(v3_from(light->position), point),
                 .radius = !soft ? 0
                           : sun ? tan((double)light->size)
                                 : light->size,
                 .length = sun ? HUGE_VAL : 1};
    rays.across = v3_scale(v3_unit(v3_cross(rays.centre, (vec3){0.37, 0.11, 0.59})), rays.radius);
    rays.axis = v3_unit(rays.centre);
    rays.widening = rays.radius / v3_length(rays.centre);
    rays.up = v3_cross(rays.axis, rays.across);
    return rays;
}

static bool light_reaches(const gn_light *light, vec3 to_light) {
    if (light->type == GN_SUN) return true;
    double cone = light->cone > 0 ? light->cone : PI / 4;
    return (light->range == 0 || v3_length(to_light) < light->range) &&
           (light->type == GN_POINT ||
            -v3_dot(v3_unit(to_light), v3_unit(v3_from(light->direction))) > cos(cone));
}

static traced_pixel trace_pixel(const studio *s, const mat4 *from_clip, int x, int y, bool soft) {
    vec3 at = {(2 * x + 1.0) / s->width - 1, (2 * y + 1.0) / s->height - 1,
               s->clip & GN_REVERSED_Z ? 1 : -1};
    vec3 origin = m4_project(from_clip, at);
    at.z *= -0.999999;
    beam sight = {
        .origin = origin, .centre = v3_sub(m4_project(from_clip, at), origin), .length = 1};
    sight.axis = v3_unit(sight.centre);
    const triangle *seen = NULL;
    for (int i = 0; i < s->triangle_count; i++) {
        const triangle *face = &s->triangles[i];
        if (!face->drawn || beam_misses_ball(&sight, balls[i])) continue;
        wedge shape = wedge_of(face, origin);
        double distance = distance_along(&shape, sight.centre);
        if (distance >= sight.length) continue;
        seen = face;
        sight.length = distance;
    }
    if (!seen) return (traced_pixel){.shade = grey(1), .scored = true};
    vec3 point = v3_step(origin, sight.centre, sight.length), normal = v3_unit(normal_of(seen));
    if (v3_dot(normal, sight.centre) > 0) normal = v3_scale(normal, -1);
    double distance = v3_distance(point, origin);
    beam rays = beam_to(s->lights, v3_step(point, normal, 1e-7 * distance), soft);
    double facing = v3_dot(normal, rays.axis);
    vec3 shade = !light_reaches(s->lights, rays.centre) ? grey(1)
                 : facing < 0                           ? grey(0)
                                                        : light_through(s, &rays, seen);
    return (traced_pixel){shade, plane_through(point, normal), distance, facing,
                          fabs(facing) > 0.15};
}

const traced_picture *trace_studio(const studio *s, bool soft) {
    for (int k = 0; k < LIGHT_SAMPLES; k++) {
        double radius = sqrt((k + 0.5) / LIGHT_SAMPLES), angle = k * PI * (3 - sqrt(5.0));
        disc_samples[k] = (vec2){radius * cos(angle), radius * sin(angle)};
    }
    for (int i = 0; i < s->triangle_count; i++) {
        const vec3 *corners = s->triangles[i].corners;
        box3 bounds = box3_with(box3_with((box3){corners[0], corners[0]}, corners[1]), corners[2]);
        double radius = v3_length(box3_half_size(bounds));
        bool sliver = v3_length(normal_of(&s->triangles[i])) <= 1e-9 * radius * radius;
        balls[i] = v4_from(box3_centre(bounds), sliver ? 0 : radius);
    }
    mat4 to_clip = m4_multiply(&s->projection, &s->view), from_clip = m4_inverse(&to_clip);
    for (int y = 0; y < s->height; y++)
        for (int x = 0; x < s->width; x++)
            traced.pixels[y][x] = trace_pixel(s, &from_clip, x, y, soft);
    return &traced;
}
