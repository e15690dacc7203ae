// Builds and draws a light's shadow volumes (Crow, 1977; Everitt and Kilgard, 2002).
//
// A caster's prism is closed: its lid is the caster's own triangles, its walls run from the
// silhouette to infinity, and there the lid is repeated. A ray from the camera crosses the prisms
// inwards more often than outwards if and only if it ends in shadow. Counting the crossings beyond
// the surface instead (depth-fail) holds wherever the camera is, and is used for the casters that
// may shade the near plane. The rest count those before it, and need no far end.
#pragma once
#include "shadow/screen/pass.h"

// The volumes' depth is x * nearness + y: 1 at the near plane and just over 0 at infinity.
vec2 gn_volume_depth_terms(const camera *eye);
// Counts the crossings in the bound framebuffer's stencil, under the scissor and the depth test.
bool gn_count_prisms(const screen_pass *pass, const light *owner);
// Paints the walls that pass the depth test, with the blending that is set.
bool gn_paint_prisms(const screen_pass *pass, const light *owner, float4 colour);
