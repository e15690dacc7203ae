// Pictures of the host's size: read from GL or ray traced, and compared.
#pragma once
#include "host.h"

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH][4];
} picture;

// From (x, y) of the bound framebuffer, resolved if it is multisampled.
picture read_picture_at(int x, int y);
picture read_picture(void);
picture read_texture(GLuint texture);
// A frame by draw_darkened.
picture darkened_picture(host *h, const gn_screen *screen);

// The share of pixels that differ by more than so many levels in some colour channel.
double share_differing(const picture *a, const picture *b, int levels);
// Fails unless all but a share of the pixels agree within a tenth. Prints the share.
void expect_alike(const char *what, const picture *a, const picture *b, double most);
void expect_identical(const picture *a, const picture *b);
// Fails unless it shows the sharp shadows that rays to the first light find, edges aside.
void expect_true_shadows(host *h, const picture *shown);
// The colour at a point of the world.
const uint8_t *colour_at(host *h, const picture *shown, vec3 point);
