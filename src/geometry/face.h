// A face is one projection of a light: the sun and most spots have one, a point light has six.
//
// A face's light space has x and y across the light's rays, and as z a "height" that grows towards
// the light. For the sun all three are world units. For a lamp, x and y are tangents and the height
// is 1 / distance along the face's axis. Either way planes stay planes, and the ray from a point
// to the light's rim moves sideways by the light's size for each unit of height.
#pragma once
#include "geometry/camera.h"

enum { MAX_FACES = 6 };

// A light's geometry, with the defaults filled in.
typedef struct emitter {
    bool lamp; // not the sun
    vec3 position, direction;
    double spread; // a lamp's radius, or the tangent of the sun's angular radius
    double range;  // HUGE_VAL: none
    double cone;   // half-angle; pi for a point light
} emitter;

typedef struct face {
    emitter light;
    mat4 to_light; // from the world; divide by w
    box2 limit;    // of the x and y that this face answers for
    bool in_cube;  // other faces answer beyond x, y = -1 and 1
} face;

int gn_face_count(const emitter *light);
// The camera only chooses the grid's turn. The limit is empty for a face outside the cone.
face gn_face_make(const emitter *light, int index, const camera *view);

box2 gn_lamp_footprint(const face *side, box3 bounds); // for face_footprint
// Where in x and y a box may lie; empty if it is behind the face or out of range.
static inline box2 face_footprint(const face *side, box3 bounds) {
    if (box3_is_empty(bounds)) return box2_empty();
    return side->light.lamp ? gn_lamp_footprint(side, bounds)
                            : box3_flatten(bounds, &side->to_light);
}
// The same for a box that an affine matrix takes to the world; tighter, and slower.
box2 gn_face_turned_footprint(const face *side, box3 bounds, const mat4 *to_world);
// No part of the box that lies over `area` is higher than this.
double gn_face_highest(const face *side, box2 area, box3 bounds);
// Nor lower than this.
double gn_face_lowest(const face *side, box2 area, box3 bounds);
// World units in one unit of x or y, at the box's point nearest to the light.
double gn_face_scale_at(const face *side, box3 bounds);

typedef struct face_reach {
    box2 area;   // light-space x and y in which the camera could see a shadow
    box2 screen; // where the face may light anything
} face_reach;

face_reach gn_face_reach(const face *side, const camera *view, const hull *frustum, box3 casters);
