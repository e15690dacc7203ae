// The host's camera, in one convention whatever its own.
//
// World space here, as everywhere in the library, is the host's plus gn_frame.origin.
// Screen space has x and y from -1 to 1 across the viewport, and as z a "nearness" that is 1 at
// the near plane and 0 at the far one. It is linear across a triangle's image, as depth is.
#pragma once
#include "base/host.h"
#include "geometry/hull.h"

typedef struct camera {
    mat4 to_screen, from_screen; // w is positive in view
    vec3 eye, forward;           // forward is of unit length
    double near_distance;        // along forward
    double far_distance;         // HUGE_VAL if there is no far plane
    bool perspective;
} camera;

bool gn_camera_from_frame(gn_host *host, const gn_frame *frame, camera *out);

static inline double camera_distance(const camera *view, vec3 point) {
    return v3_dot(v3_sub(point, view->eye), view->forward);
}
// Screen z at a distance d along the view axis is (x d + y) / (z d + w) of the result.
vec4 gn_camera_nearness(const camera *view);
double gn_camera_nearness_at(const camera *view, double distance);
// What the camera sees, no farther than a distance.
hull gn_camera_frustum(const camera *view, double distance);
// True if the picture is a new one rather than the last one moved on.
bool gn_camera_jumped(const camera *before, const camera *now, double usual_distance);

// As for a reflection, a left-handed world or a picture that is drawn upside down.
static inline bool camera_is_mirrored(const camera *view) {
    return m4_determinant(&view->to_screen) < 0;
}
