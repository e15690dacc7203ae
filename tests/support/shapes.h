// Small meshes, as lists of triangles that share no vertices.
#pragma once
#include "base/maths.h"

enum { MOST_CORNERS = 600 };

typedef struct soup {
    float corners[MOST_CORNERS][3];
    int count;
} soup;

void soup_triangle(soup *mesh, vec3 a, vec3 b, vec3 c);
void soup_quad(soup *mesh, vec3 a, vec3 b, vec3 c, vec3 d);
// Its faces look outwards. The last two triangles are the top.
void soup_box(soup *mesh, vec3 min, vec3 max);
// Level and facing up, over a range of x and of z.
soup plate(double left, double right, double back, double front, double height);
soup box(vec3 min, vec3 max);
// Its poles are collapsed triangles, and rounding leaves its seam open.
soup sphere(vec3 centre, double radius, int segments, int rings);
// A coarse sphere.
soup ball(vec3 centre, double radius);
mat4 scaled_and_moved(vec3 scale, vec3 offset);
