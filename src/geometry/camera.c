#include "geometry/camera.h"

static bool read_camera_matrix(gn_host *host, const char *name, const float *values, mat4 *out) {
    if (!values) return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.%s is NULL", name);
    if (!all_finite(values, 16))
        return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.%s has a NaN or an infinity", name);
    *out = m4_from(values, host->desc.row_major);
    return fabs(m4_determinant(out)) > 1e-200 ||
           FAIL(host, GN_BAD_ARGUMENT, "gn_frame.%s has no inverse", name);
}

static mat4 clip_to_screen(unsigned clip) {
    double scale = clip & GN_ZERO_TO_ONE ? 1 : 0.5, offset = 1 - scale; // to window depth
    vec4 nearness =
        clip & GN_REVERSED_Z ? (vec4){0, 0, scale, offset} : (vec4){0, 0, -scale, 1 - offset};
    return (mat4){{{1, 0, 0, 0}, {0, clip & GN_UPPER_LEFT ? -1 : 1, 0, 0}, nearness, {0, 0, 0, 1}}};
}

bool gn_camera_from_frame(gn_host *host, const gn_frame *frame, camera *out) {
    mat4 view, projection;
    if (!read_camera_matrix(host, "view", frame->view, &view) ||
        !read_camera_matrix(host, "projection", frame->projection, &projection))
        return false;
    vec3 origin = {frame->origin[0], frame->origin[1], frame->origin[2]};
    if (!isfinite(v3_dot(origin, origin)))
        return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.origin has a NaN or an infinity");
    vec4 last = view.row[3];
    if (fabs(last.x) + fabs(last.y) + fabs(last.z) + fabs(last.w - 1) > 1e-4)
        return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.view is not affine; see gn_desc.row_major");
    view.row[3] = (vec4){0, 0, 0, 1};

    mat4 to_host = m4_translation(v3_scale(origin, -1)), convention = clip_to_screen(frame->clip);
    view = m4_multiply(&view, &to_host);
    projection = m4_multiply(&convention, &projection);
    mat4 from_view = m4_inverse(&view), unproject = m4_inverse(&projection);
    out->to_screen = m4_multiply(&projection, &view);
    out->from_screen = m4_multiply(&from_view, &unproject);
    out->eye = m4_project(&from_view, (vec3){0, 0, 0});
    out->perspective = v3_length(v4_xyz(projection.row[3])) > 0;

    vec3 nearer = v4_xyz(out->to_screen.row[2]), wider = v4_xyz(out->to_screen.row[3]);
    out->forward = v3_unit(out->perspective ? wider : v3_scale(nearer, -1));
    vec4 nearness = gn_camera_nearness(out);
    out->near_distance = (nearness.w - nearness.y) / (nearness.x - nearness.z);
    out->far_distance = -nearness.y / nearness.x;
    if (out->perspective && !(out->far_distance > 0)) out->far_distance = HUGE_VAL;
    if (!isfinite(out->near_distance) || !(out->near_distance < out->far_distance) ||
        (out->perspective && out->near_distance <= 0))
        return FAIL(host, GN_BAD_ARGUMENT,
                    "gn_frame.projection has no near plane before its far one; see gn_frame.clip");
    return true;
}

vec4 gn_camera_nearness(const camera *view) {
    vec4 step = m4_apply(&view->to_screen, v4_from(view->forward, 0));
    vec4 start = m4_apply(&view->to_screen, v4_from(view->eye, 1));
    return (vec4){step.z, start.z, step.w, start.w};
}

double gn_camera_nearness_at(const camera *view, double distance) {
    vec4 terms = gn_camera_nearness(view);
    return (terms.x * distance + terms.y) / (terms.z * distance + terms.w);
}

hull gn_camera_frustum(const camera *view, double distance) {
    double start = view->near_distance, end = lesser(distance, view->far_distance);
    end = greater(end, start + 1e-3 * fabs(start) + 1e-9);
    hull frustum;
    for (int i = 0; i < 4; i++) {
        vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, 1};
        vec3 closest = m4_project(&view->from_screen, corner);
        corner.z = 0.5;
        vec3 ray = v3_sub(m4_project(&view->from_screen, corner), closest);
        frustum.corners[i] = closest;
        frustum.corners[i + 4] = v3_step(closest, ray, (end - start) / v3_dot(ray, view->forward));
    }
    gn_hull_find_planes(&frustum);
    return frustum;
}

bool gn_camera_jumped(const camera *before, const camera *now, double usual_distance) {
    // Follows the corners of the last picture into this one.
    double nearness = gn_camera_nearness_at(before, usual_distance);
    for (int i = 0; i < 4; i++) {
        vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, nearness};
        vec4 moved =
            m4_apply(&now->to_screen, v4_from(m4_project(&before->from_screen, corner), 1));
        if (!(moved.w > 0 && fabs(moved.x / moved.w - corner.x) < 0.5 &&
              fabs(moved.y / moved.w - corner.y) < 0.5))
            return true;
    }
    return false;
}
