#include "shapes.h"

#include <stdlib.h>

void soup_triangle(soup *mesh, vec3 a, vec3 b, vec3 c) {
    const vec3 corners[] = {a, b, c};
    if (mesh->count + 3 > MOST_CORNERS) abort();
    for (int i = 0; i < 3; i++) {
        float *out = mesh->corners[mesh->count++];
        out[0] = (float)corners[i].x;
        out[1] = (float)corners[i].y;
        out[2] = (float)corners[i].z;
    }
}

void soup_quad(soup *mesh, vec3 a, vec3 b, vec3 c, vec3 d) {
    soup_triangle(mesh, a, b, c);
    soup_triangle(mesh, a, c, d);
}

void soup_box(soup *mesh, vec3 min, vec3 max) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1},
                                    {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}};
    vec3 at[8];
    for (int i = 0; i < 8; i++)
        at[i] = (vec3){i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    for (int i = 0; i < 6; i++)
        soup_quad(mesh, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]]);
}

soup plate(double left, double right, double back, double front, double height) {
    soup mesh = {0};
    soup_quad(&mesh, (vec3){left, height, back}, (vec3){left, height, front},
              (vec3){right, height, front}, (vec3){right, height, back});
    return mesh;
}

soup box(vec3 min, vec3 max) {
    soup mesh = {0};
    soup_box(&mesh, min, max);
    return mesh;
}

static vec3 on_sphere(vec3 centre, double radius, double around, double down) {
    return v3_step(centre, (vec3){cos(around) * sin(down), cos(down), sin(around) * sin(down)},
                   radius);
}

soup sphere(vec3 centre, double radius, int segments, int rings) {
    soup mesh = {0};
    for (int i = 0; i < segments; i++)
        for (int k = 0; k < rings; k++) {
            double west = 2 * PI * i / segments, east = 2 * PI * (i + 1) / segments;
            double north = PI * k / rings, south = PI * (k + 1) / rings;
            soup_quad(&mesh, on_sphere(centre, radius, west, north),
                      on_sphere(centre, radius, east, north),
                      on_sphere(centre, radius, east, south),
                      on_sphere(centre, radius, west, south));
        }
    return mesh;
}

soup ball(vec3 centre, double radius) {
    return sphere(centre, radius, 10, 6);
}

mat4 scaled_and_moved(vec3 scale, vec3 offset) {
    return (mat4){{{scale.x, 0, 0, offset.x},
                   {0, scale.y, 0, offset.y},
                   {0, 0, scale.z, offset.z},
                   {0, 0, 0, 1}}};
}
