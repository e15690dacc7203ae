// A scene whose shadows are known: an orthographic camera looks down on 8 x 8 units of ground, with
// +X to the right and +Z down the picture. A 2 x 2 card floats 2 units up, facing the ground, so
// that the camera looks through its back. The clip "slide" moves it from x = 0 to 2 in a second.
#pragma once

#include "program.h"

// Pieces of glTF's JSON, with ' for ". NULL leaves each as described.
typedef struct quads {
    const char *material;    // the card's members; texture 0 is opaque where x < 0, else clear
    const char *card;        // more members of its node, each after a comma
    const char *lights;      // an array's items; one sun of no size
    const char *light_nodes; // the nodes that carry them, from LIGHT_AT; one
} quads;

// A node whose light points straight down.
#define LIGHT_AT(light, place)                                                                     \
    "{'translation':[" place "],'rotation':[-0.70710678,0,0,0.70710678],"                          \
    "'extensions':{'KHR_lights_punctual':{'light':" #light "}}}"
#define SKINNED_TO_Z_2 ",'skin':0"
#define MORPHED_TO_X_MINUS_2 ",'weights':[1]"

// Writes scene.gltf.
void write_quads(quads parts);
// The pixel over a point of the ground, in a square picture.
const uint8_t *over(picture p, double x, double z);
void assert_color(picture p, double x, double z, int red, int green, int blue);
