// How the examples that draw example.h's boxes with plain GL or sokol describe them to gnomon.
#pragma once
#include "example.h"

typedef struct box_shadows {
    gn_context *gn;
    gn_mesh cube;
    gn_caster casters[BOXES];
} box_shadows;

static inline box_shadows create_shadows(void) {
    gn_context *gn = gn_create(NULL);
    require(gn, "gnomon cannot run here");
    gn_mesh cube = gn_mesh_create(gn, &(gn_mesh_desc){.positions.data = cube_corners,
                                                      .vertex_count = 8,
                                                      .indices.data = cube_indices,
                                                      .index_count = 36});
    return (box_shadows){.gn = gn, .cube = cube};
}

// Everything is passed each frame; gnomon finds what moved.
static inline void render_shadows(box_shadows *shadows, mat4 view, mat4 projection, unsigned clip,
                                  box boxes[BOXES]) {
    for (int i = 0; i < BOXES; i++)
        shadows->casters[i] = (gn_caster){.mesh = shadows->cube, .transform = boxes[i].to_world[0]};
    gn_render(shadows->gn, &(gn_frame){.view = view[0],
                                       .projection = projection[0],
                                       .clip = clip,
                                       .lights = &sun,
                                       .light_count = 1,
                                       .casters = shadows->casters,
                                       .caster_count = BOXES});
}
