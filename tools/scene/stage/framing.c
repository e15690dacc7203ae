/* Where the camera and the sun go. */
#include "stage.h"

#include <glib.h>
#include <string.h>

enum { SIDES = 6 }; /* of a box */

/* Angles are in radians. An azimuth runs from +Z, which models face, towards +X. */
static const float CAMERA_AZIMUTH = 0.55f, FRAMING_FOV = 0.55f, STANDING_FOV = 0.95f;

static const struct shot {
    float camera_elevation;
    float fill; /* the share of the picture that the scene spans; a place may lose its corners */
    float sun_elevation, sun_from_camera;
} SHOTS[] = {[SURVEY_MODEL] = {0.42f, 0.88f, 0.75f, -1.2f},
             [SURVEY_OPEN] = {0.85f, 1.2f, 0.98f, -1.55f},
             [SURVEY_INTERIOR] = {.sun_elevation = 0.5f, .sun_from_camera = -2.4f}};

static void from_angles(float azimuth, float elevation, vec3 direction) {
    float level = cosf(elevation);
    glm_vec3_copy((vec3){level * sinf(azimuth), sinf(elevation), level * cosf(azimuth)}, direction);
}

static void add_camera(stage *s, vec3 eye, float yfov, float znear) {
    vec3 forward;
    glm_vec3_negate_to(s->backward, forward);
    scene_camera camera = {.name = "staged",
                           .yfov = yfov,
                           .znear = znear,
                           .zfar = glm_vec3_norm(eye) + 2 * GROUND_REACH * s->diagonal};
    stage_add_node(s, "camera", eye, forward)->camera = scene_add_camera(s->scene, &camera);
    s->scene->camera_node = s->scene->node_count - 1;
}

/* The eye nearest to the points from which all are in view, with a margin. */
static void fit_eye(const stage *s, vec3 *points, int count, vec3 eye) {
    const float fill = SHOTS[s->grid->kind].fill, aspect = s->aspect;
    const float slopes[] = {fill * tanf(FRAMING_FOV / 2) * aspect, fill * tanf(FRAMING_FOV / 2)};
    vec3 axes[3];
    glm_vec3_copy((float *)s->backward, axes[2]);
    glm_vec3_crossn(GLM_YUP, axes[2], axes[0]);
    glm_vec3_cross(axes[2], axes[0], axes[1]);
    glm_vec3_zero(eye);
    float back = -INFINITY;
    for (int a = 0; a < 2; a++) {
        float high = -INFINITY, low = INFINITY; /* where the view's two sides cross depth 0 */
        for (int i = 0; i < count; i++) {
            float across = glm_dot(points[i], axes[a]), depth = glm_dot(points[i], axes[2]);
            high = fmaxf(high, across + slopes[a] * depth);
            low = fminf(low, across - slopes[a] * depth);
        }
        glm_vec3_muladds(axes[a], (high + low) / 2, eye);
        back = fmaxf(back, (high - low) / (2 * slopes[a]));
    }
    glm_vec3_muladds(axes[2], back + s->diagonal / 50, eye);
}

void stage_sun_direction(const stage *s, vec3 direction) {
    float azimuth = atan2f(s->backward[0], s->backward[2]) + SHOTS[s->grid->kind].sun_from_camera;
    from_angles(azimuth, SHOTS[s->grid->kind].sun_elevation, direction);
    glm_vec3_negate(direction);
}

/* Adds to a model's outline its shadow, and the middle of each side of the clip's bounds. */
static int widen_outline(const stage *s, vec3 *points, int count) {
    vec3 light;
    stage_sun_direction(s, light);
    for (int i = 0; i < count; i++) {
        glm_vec3_copy(points[i], points[count + i]);
        glm_vec3_muladds(light, points[i][1] / -light[1], points[count + i]);
    }
    vec3 *sides = points + 2 * count;
    for (int i = 0; i < SIDES; i++) {
        glm_vec3_scale((float *)s->size, 0.5f, sides[i]);
        sides[i][i / 2] *= i % 2 ? 2 : 0;
    }
    return 2 * count + SIDES;
}

/* The points to keep in view, with room to widen them. A model's own vertices, if they are not too
 * many, frame it alike from any format, where the survey's cells would jump with their rounding. */
static vec3 *outline(const stage *s, int *count) {
    enum { MOST_VERTICES = 1 << 19 };
    const scene_pose *pose = s->pose;
    size_t vertices = 0;
    for (int i = 0; i < pose->instance_count; i++)
        vertices += (size_t)s->scene->primitives[pose->instances[i].primitive].vertex_count;
    bool exact = s->grid->kind == SURVEY_MODEL && vertices <= MOST_VERTICES;
    vec3 *points = g_new(vec3, 2 * (exact ? vertices : 2 * SURVEY_COLUMNS) + SIDES);
    *count = exact ? 0 : survey_outline(s->grid, points);
    for (int i = 0; exact && i < pose->instance_count; i++) {
        scene_pose_vertices(pose, i, (float *)(points + *count), NULL);
        *count += s->scene->primitives[pose->instances[i].primitive].vertex_count;
    }
    return points;
}

void stage_frame(stage *s) {
    survey_kind kind = s->grid->kind;
    if (kind == SURVEY_INTERIOR) {
        glm_vec3_negate_to(s->inside.direction, s->backward);
        add_camera(s, s->inside.eye, STANDING_FOV, s->diagonal / 1000);
        return;
    }
    from_angles(CAMERA_AZIMUTH, SHOTS[kind].camera_elevation, s->backward);
    int count;
    vec3 *points = outline(s, &count);
    if (kind == SURVEY_MODEL || count == 0) count = widen_outline(s, points, count);
    vec3 eye;
    fit_eye(s, points, count, eye);
    g_free(points);
    add_camera(s, eye, FRAMING_FOV, s->diagonal / 100);
}

void stage_look_from_eye(stage *s) {
    const double *from = s->wishes->eye, *to = s->wishes->target;
    vec3 eye;
    for (int i = 0; i < 3; i++) {
        eye[i] = (float)(from[i] - s->bounds.min[i]);
        s->backward[i] = to ? (float)(from[i] - to[i]) : eye[i] - s->size[i] / 2;
    }
    float distance = glm_vec3_norm(s->backward);
    add_camera(s, eye, STANDING_FOV, fminf(distance > 0 ? distance : INFINITY, s->diagonal) / 500);
}

bool stage_sees_nothing(stage *s, const scene_posed_camera *camera) {
    mat4 projection, clip_space;
    scene_camera_projection(&camera->camera, s->aspect, (float *)projection);
    vec3 box[2] = {{0}, {s->size[0], s->size[1], s->size[2]}};
    bool seen = false;
    for (int end = s->clip != SCENE_NONE; end >= 0; end--) {
        scene_pose_update(s->pose, s->clip, end ? s->scene->clips[s->clip].duration : 0,
                          s->bounds.min);
        memcpy(clip_space, camera->view, sizeof clip_space);
        glm_mat4_mul(projection, clip_space, clip_space);
        vec4 planes[6];
        glm_frustum_planes(clip_space, planes);
        glm_vec4_copy(planes[GLM_NEAR], planes[GLM_FAR]); /* the far plane may be infinite */
        seen |= glm_aabb_frustum(box, planes);
    }
    return !seen;
}
