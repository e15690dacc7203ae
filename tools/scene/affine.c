#include "affine.h"

#include <cglm/cglm.h>

affine affine_of_node(const scene_node *node) {
    double x = node->rotation[0], y = node->rotation[1], z = node->rotation[2];
    double w = node->rotation[3], s = 2 / (x * x + y * y + z * z + w * w);
    affine a = {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                 {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                 {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
    for (int c = 0; c < 3; c++) {
        for (int r = 0; r < 3; r++)
            a.columns[c][r] =
                node->basis ? node->basis[3 * c + r] : a.columns[c][r] * node->scale[c];
        a.columns[3][c] = node->translation[c];
    }
    return a;
}

void affine_to_node(const affine *a, scene_node *node) {
    mat3 axes;
    affine_axes(a, axes);
    glm_mat3_quat(axes, node->rotation);
    for (int c = 0; c < 3; c++) {
        const double *column = a->columns[c];
        node->scale[c] =
            (float)(column[0] * axes[c][0] + column[1] * axes[c][1] + column[2] * axes[c][2]);
        node->translation[c] = a->columns[3][c];
    }
}

affine affine_of_matrix(const float matrix[16]) {
    affine a;
    for (int c = 0; c < 4; c++)
        for (int r = 0; r < 3; r++) a.columns[c][r] = matrix[4 * c + r];
    return a;
}

void affine_to_matrix(const affine *a, const double origin[3], float matrix[16]) {
    for (int c = 0; c < 4; c++) {
        for (int r = 0; r < 3; r++)
            matrix[4 * c + r] = (float)(a->columns[c][r] - (c == 3 ? origin[r] : 0));
        matrix[4 * c + 3] = c == 3 ? 1.0f : 0.0f;
    }
}

affine affine_multiply(const affine *a, const affine *b) {
    affine product;
    for (int c = 0; c < 3; c++)
        for (int r = 0; r < 3; r++)
            product.columns[c][r] = a->columns[0][r] * b->columns[c][0] +
                                    a->columns[1][r] * b->columns[c][1] +
                                    a->columns[2][r] * b->columns[c][2];
    affine_apply(a, b->columns[3], product.columns[3]);
    return product;
}

double affine_determinant(const affine *a) {
    const double *x = a->columns[0], *y = a->columns[1], *z = a->columns[2];
    return x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) +
           x[2] * (y[0] * z[1] - y[1] * z[0]);
}

/* A column that has been scaled to nothing keeps its own axis. */
static void unit_column(const affine *a, int c, vec3 unit) {
    const double *v = a->columns[c];
    double length = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    for (int r = 0; r < 3; r++)
        unit[r] = (float)(isnormal(length) ? v[r] / length : AFFINE_IDENTITY.columns[c][r]);
}

void affine_axes(const affine *a, float axes[3][3]) {
    unit_column(a, 2, axes[2]);
    unit_column(a, 1, axes[1]);
    glm_vec3_cross(axes[1], axes[2], axes[0]);
    if (glm_vec3_norm2(axes[0]) < 1e-10f) {
        vec3 other = {0};
        other[fabsf(axes[2][1]) < 0.9f ? 1 : 2] = axes[2][1] > 0.9f ? -1.0f : 1.0f;
        glm_vec3_cross(other, axes[2], axes[0]);
    }
    glm_vec3_normalize(axes[0]);
    glm_vec3_cross(axes[2], axes[0], axes[1]);
}
