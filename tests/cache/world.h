// A scene that changes at random, in every way that the cache has to notice.
#pragma once
#include "random.h"
#include "studio.h"

enum { MOST_THINGS = 24, SHAPES = 4 };

typedef struct thing {
    int shape;
    gn_caster look;
    vec3 place, scale;
    float bend; // the pose of the shape that has one
    float4 bones[2][4];
} thing;

typedef struct world {
    studio *s;
    dice die;
    bool named; // its casters have ids
    soup shapes[SHAPES];
    gn_mesh meshes[SHAPES], floor;
    thing things[MOST_THINGS];
    int thing_count;
    uint32_t serial, version;
    vec3 eye, target;
    vec3 shift; // from the world to the host's space
} world;

void world_start(world *w, studio *s, uint64_t seed);
// Makes one change, and returns what it was.
const char *world_change(world *w);
// Puts the world in the studio.
void world_stage(world *w);
