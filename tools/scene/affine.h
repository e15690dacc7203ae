/* Affine transforms in doubles, which cglm lacks. A float is 1 mm coarse 10 km from the origin. */
#ifndef SCENE_AFFINE_H
#define SCENE_AFFINE_H

#include "scene.h"

typedef struct affine {
    double columns[4][3]; /* the X, Y and Z axes, then the translation */
} affine;

static const affine AFFINE_IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/* From the node's space to its parent's. */
affine affine_of_node(const scene_node *node);
/* Sets a node's translation, and the rotation and scale that come closest to the rest. */
void affine_to_node(const affine *a, scene_node *node);
affine affine_of_matrix(const float matrix[16]);
/* Subtracts origin from the translation before rounding. */
void affine_to_matrix(const affine *a, const double origin[3], float matrix[16]);
/* b, then a. */
affine affine_multiply(const affine *a, const affine *b);
double affine_determinant(const affine *a);
/* Unit axes at right angles that keep the directions of Z and, as far as can be, of Y. */
void affine_axes(const affine *a, float axes[3][3]);

static inline void affine_apply(const affine *a, const double point[3], double moved[3]) {
    for (int r = 0; r < 3; r++)
        moved[r] = a->columns[0][r] * point[0] + a->columns[1][r] * point[1] +
                   a->columns[2][r] * point[2] + a->columns[3][r];
}

#endif
