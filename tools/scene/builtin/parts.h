/* The things in the built-in scene, and where they stand. The nave runs along x, with its door
 * at +x and its windows at -z; the sun stands beyond both. */
#ifndef BUILTIN_PARTS_H
#define BUILTIN_PARTS_H

#include "pen.h"

#define NAVE_HALF_LENGTH 5.2f
#define NAVE_HALF_WIDTH 3.4f
#define FLOOR_HEIGHT 0.24f
#define DIAL_X 9.3f /* the sundial, which the pilgrim walks round */
#define DIAL_Z 1.6f
#define GATE_Z (-5.6f) /* it is in line with the sundial */
#define WALK_RADIUS 1.8f
#define PATH_HEIGHT 0.03f

typedef enum joint {
    HIPS,
    CHEST,
    LEFT_THIGH,
    LEFT_SHIN,
    LEFT_ARM,
    LEFT_FOREARM,
    RIGHT_THIGH,
    RIGHT_SHIN,
    RIGHT_ARM,
    RIGHT_FOREARM,
    JOINT_COUNT
} joint;

/* The nodes that clips move. */
typedef struct cast {
    int camera, sun, lantern, bell;
    int first_joint; /* the pilgrim's joints follow in order */
} cast;

void build_chapel(pen p);
void build_yard(pen p);
void build_land(pen p);
void build_plants(pen p);
float land_height(float x, float z);

/* These return the node that a cast names. */
int build_bell(pen p);
int build_lantern(pen p);
int build_pilgrim(pen p);

/* Sets the pilgrim's JOINT_COUNT nodes to that moment of the walk, which repeats. */
enum { WALK_SECONDS = 12 };
void pilgrim_walk(scene_node *joints, float seconds);

/* Adds the clips, and leaves the nodes as they are when the clips start. */
void build_clips(scene_model *scene, const cast *cast);

#endif
