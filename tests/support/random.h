// Seeded random numbers that are the same on every machine.
#pragma once
#include "base/keys.h"

typedef struct dice {
    uint64_t seed, throws;
} dice;

static inline double random_between(dice *die, double low, double high) {
    return low +
           (high - low) * ldexp((double)(hash_mix(die->seed << 32, ++die->throws) >> 11), -53);
}

static inline int random_below(dice *die, int count) {
    return (int)random_between(die, 0, count);
}

static inline bool one_in(dice *die, int count) {
    return random_below(die, count) == 0;
}

static inline vec3 random_within(dice *die, vec3 min, vec3 max) {
    double x = random_between(die, min.x, max.x), y = random_between(die, min.y, max.y);
    return (vec3){x, y, random_between(die, min.z, max.z)};
}

static inline vec3 random_around(dice *die, double reach) {
    return random_within(die, (vec3){-reach, -reach, -reach}, (vec3){reach, reach, reach});
}
