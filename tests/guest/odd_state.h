// GL's state, set to values that would ruin a library that relied on the defaults.
#pragma once
#include "host.h"

enum { STATE_VALUES = 640 };

typedef struct gl_snapshot {
    struct state_value {
        const char *name;
        int index;
        float numbers[4];
    } values[STATE_VALUES];
    int count;
} gl_snapshot;

// Everything but the draw framebuffer and the viewport, which say where the host draws.
void set_odd_state(const host *h);
// Enough for the host to draw and read pixels again.
void set_usual_state(void);
// Leaves out gnomon's four units. Fails the test if GL has an error pending.
void take_snapshot(gl_snapshot *state);
void expect_same_state(const gl_snapshot *before, const char *call);
