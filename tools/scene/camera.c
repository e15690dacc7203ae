/* Aiming and projecting. */
#include "affine.h"

#include <cglm/cglm.h>
#include <string.h>

void scene_node_look_at(scene_node *node, const double eye[3], const double target[3]) {
    affine aim = AFFINE_IDENTITY;
    for (int i = 0; i < 3; i++) aim.columns[2][i] = eye[i] - target[i];
    mat3 axes;
    affine_axes(&aim, axes);
    glm_mat3_quat(axes, node->rotation);
    memcpy(node->translation, eye, sizeof node->translation);
    node->basis = NULL;
}

void scene_camera_projection(const scene_camera *camera, float aspect, float projection[16]) {
    mat4 m;
    float half = camera->half_height, near = camera->znear, far = camera->zfar;
    if (camera->orthographic) {
        glm_ortho(-half * aspect, half * aspect, -half, half, near, far, m);
    } else {
        glm_perspective(camera->yfov, aspect, near, far, m);
        if (far == 0) {
            m[2][2] = -1;
            m[3][2] = -2 * near;
        }
    }
    memcpy(projection, m, sizeof m);
}
