// A camera's copy of the lights, each with the maps that it holds.
#pragma once
#include "base/keys.h"
#include "geometry/cascades.h"

// One box of a face, and where its map and layers are. An empty slot means "none".
typedef struct cascade {
    box2 area;          // of the receivers that it serves
    double penumbra;    // the widest that its filter looks for
    double apron;       // how far the map runs past the area: that, and a few texels
    double low, top;    // the heights stored as 0 and 1
    bool flattens;      // casters may rise above the top; they are drawn flat on it
    rect slot;          // in the maps' atlas
    rect peeled_slot;   // in the layers' atlas, texel for texel
    bool has_smoothies; // in the peeled layer's place
    bool undrawn;       // all of it must be drawn
    bool redrawn;       // by the latest gn_draw_maps
    double lowest_receiver;
    box2 glass_area;
    rect glass_slot; // in the layers' atlas: the near layer, and the far one above it
} cascade;

static inline rect glass_layer(const cascade *map, bool far_one) {
    rect slot = map->glass_slot;
    slot.height /= 2;
    slot.y += far_one ? slot.height : 0;
    return slot;
}

static inline box2 cascade_extent(const cascade *map) {
    return box2_pad(map->area, map->apron, map->apron);
}

typedef struct face_maps {
    face side;
    face_reach reach;
    cascade_fit wanted; // as if the atlas had no end
    double detail;      // texels across a pixel, that it aimed for
    cascade cascades[MAX_CASCADES];
    int cascade_count;
    bool peeled;
    bool unplaced;
    int reviewed;      // the survey that the fit was last held against
    double usual_cost; // of the fit over a fresh one's; 0 until measured
} face_maps;

typedef struct light {
    uint32_t id;
    gn_light given; // with the defaults filled in
    emitter shape;
    double cone_cosine;
    bool changed;      // in this frame
    int frames_moving; // counts down once it rests
    int frames_still;
    bool maps_skip_outlined; // its volumes cast for those
    int first_row;           // of its faces, in the table that the shaders read
    int face_count;
    face_maps faces[MAX_FACES];
} light;

typedef ARRAY(light) light_array;

typedef struct light_set {
    light_array all, spare;
    id_matcher matcher;
    bool altered; // in this frame, so that a light's share of some point may differ
} light_set;

// Visits every face of some lights.
typedef struct face_walk {
    light *owner, *end;
    int next;
} face_walk;

static inline face_walk walk_faces(const light_set *set, int first, int count) {
    light *start = count ? set->all.items + first : NULL;
    return (face_walk){start, count ? start + count : NULL, 0};
}

static inline face_walk walk_all_faces(const light_set *set) {
    return walk_faces(set, 0, set->all.count);
}

// NULL after the last.
static inline face_maps *next_face(face_walk *walk) {
    if (walk->owner != walk->end && walk->next == walk->owner->face_count) {
        walk->owner++;
        walk->next = 0;
    }
    return walk->owner != walk->end ? &walk->owner->faces[walk->next++] : NULL;
}

// The part of the screen, from -1 to 1, that it may reach.
static inline box2 light_on_screen(const light *source) {
    box2 screen = box2_empty();
    for (int i = 0; i < source->face_count; i++)
        screen = box2_union(screen, source->faces[i].reach.screen);
    return screen;
}

// Whether the light's technique makes use of its size.
static inline bool light_is_sized(const light *source) {
    gn_technique technique = source->given.technique;
    return source->shape.spread > 0 &&
           (technique == GN_SOFT || technique == GN_PCSS || technique == GN_SMOOTHIES);
}

bool gn_lights_update(gn_host *host, light_set *set, const gn_frame *frame);
void gn_lights_free(gn_host *host, light_set *set);
