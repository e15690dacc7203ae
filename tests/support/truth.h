// Holds the studio's picture against rays cast through its triangles to its first light.
#pragma once
#include "reference/reference.h"
#include "studio.h"

typedef struct traced_pixel {
    vec3 shade;
    vec4 plane;      // of its surface; 0 for the sky
    double distance; // from the near plane
    double facing;   // cosine between that and the light
    bool scored;     // the sky, or a surface that the light does not graze
} traced_pixel;

typedef struct traced_picture {
    traced_pixel pixels[MOST_HEIGHT][MOST_WIDTH];
} traced_picture;

// The light has its size only if `soft`. The result lasts until the next call.
const traced_picture *trace_studio(const studio *s, bool soft);

// Whether a pixel is scored, and over `margin` pixels from every edge of a shadow or a surface.
bool is_clear_of_edges(const studio *s, const traced_picture *truth, int x, int y, int margin);
// Fails on any wrong pixel that is clear of edges,
// and on a picture with too little light or shade to tell. The light has no size.
void assert_matches_rays(const studio *s, int margin);

enum { MOST_STRAY = 9 };

typedef struct ray_figures {
    reference_figures score;
    int stray;         // pixels from the worst misplaced light or shade to where it belongs
    double edge_error; // pixels: the summed error over the length of the true shadows' edges
} ray_figures;

// Fails on a picture with no true shadow's edge in it.
ray_figures score_studio(const studio *s, const traced_picture *truth);
