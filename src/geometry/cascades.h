// Chooses the boxes of a face that get a map each, and how many texels each is worth.
//
// A shadow edge is wrong by about a texel, so a fit's error is the mean width plus height of a
// texel in screen pixels. Its cost adds a price for each texel. One price for every light shares
// the atlas by screen size.
#pragma once
#include "geometry/face.h"

enum { MAX_CASCADES = 4 };

// A point that the camera saw.
typedef struct seen_point {
    vec3 position;
    vec3 across, up; // the step along the surface to the next pixel
    vec3 normal;     // on the camera's side
    vec3 drift;      // how far the camera's motion carries this part of the view between surveys
    // How likely a shadow's edge is on this very surface, and on the clutter round it, which may
    // face any way. Their sum is 1 on average.
    double plain, cluttered;
    double brightest;   // the most that any light gives it, without shadows
    double pixel_width; // world units, facing the camera
    int depth_bin;      // under DEPTH_BINS, near to far
} seen_point;
enum { DEPTH_BINS = 24 };

// The same point in a face's light space.
typedef struct demand {
    box2 area;   // of the pixels that it stands for
    vec2 pixels; // that one unit of x, and of y, covers
    double height;
    int depth_bin;
} demand;

// False if the face does not light it. `spacing` is the pixels between seen points; `mirrored` says
// that the camera shows the world in a mirror.
bool gn_demand_at(const face *side, const seen_point *point, double spacing, bool mirrored,
                  demand *out);

// Stretches a point's demand to where its part of the view will be, so many surveys from now.
void gn_demand_ahead(const face *side, const seen_point *point, double surveys, demand *out);

typedef struct fit_terms {
    double texel_price;   // error that one texel must remove to be worth having
    double cascade_price; // in texels: what it costs to draw the casters once more
    double point_share;   // of the screen, that each demand stands for
    double slack;         // share of its size that a box grows by on each side
    double least_texels;  // for the last box, which must also serve what nobody saw
    int most_cascades;
} fit_terms;

typedef struct cascade_box {
    box2 area;
    vec2 texels; // across `area`
} cascade_box;

// A point belongs to the first box that holds it. The last one holds all that may be seen.
typedef struct cascade_fit {
    cascade_box boxes[MAX_CASCADES];
    int count;
} cascade_fit;

cascade_fit gn_fit_cascades(const demand *demands, int count, box2 everything,
                            const fit_terms *terms);
double gn_fit_cost(const cascade_fit *fit, const demand *demands, int count,
                   const fit_terms *terms);
