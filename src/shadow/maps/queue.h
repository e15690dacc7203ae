// Draws of casters, gathered for a whole frame so that their instances go to the GPU at once.
#pragma once
#include "shadow/maps/atlas.h"
#include "shadow/maps/candidates.h"

typedef enum pass_kind {
    PASS_CLEAR,     // rectangles of an atlas, as instances of a square, before all else in it
    PASS_WIPE,      // the same, after all else
    PASS_NEAREST,   // the surface nearest the light or camera
    PASS_FLATTENED, // casters above a map's top
    PASS_PEELED,
    PASS_NEAR_GLASS,
    PASS_FAR_GLASS,
    PASS_ALL_GLASS // the product of every pane, into the far layer
} pass_kind;

typedef struct draw_pass {
    pass_kind kind;
    const texture *target;
    rect viewport, scissor;
    mat4 to_clip;        // from the world
    float4 layer_to_map; // for caster.frag.glsl
    int first_draw, draw_count;
} draw_pass;

typedef struct instance {
    float4 to_clip[4], tint, misc; // the attributes of caster.vert.glsl
} instance;

typedef struct draw {
    const mesh *source;
    const gn_custom *custom; // in its place
    int first_index, index_count, first_instance, instance_count;
    unsigned options;
    GLuint texture;
    GLenum front_face; // GL_NONE: draw both sides
} draw;

typedef struct clearing {
    pass_kind kind;
    const texture *target;
    rect area;
} clearing;

typedef struct draw_queue {
    ARRAY(clearing) clearings; // they share a few draws
    ARRAY(draw_pass) passes;
    ARRAY(draw) draws;
    ARRAY(instance) instances;
    candidate_array candidates; // scratch
    keyed_array visible;        // scratch
    mesh_pool own;              // holds the square
    uint32_t square;
    GLuint instance_buffer;
} draw_queue;

bool gn_queue_create(device *dev, draw_queue *queue);
void gn_queue_free(device *dev, draw_queue *queue);

void gn_queue_clear(draw_queue *queue);
bool gn_queue_pass(gn_host *host, draw_queue *queue, draw_pass pass);
// These add to the latest pass.
bool gn_queue_instance(gn_host *host, draw_queue *queue, const mat4 *to_clip, const caster *item);
bool gn_queue_draw(gn_host *host, draw_queue *queue, draw added);

// Runs the passes, those that read the maps after those that draw them.
// `origin` is the host's, for custom geometry.
bool gn_queue_run(device *dev, draw_queue *queue, const atlas *textures, const texture *posed,
                  vec3 origin);
