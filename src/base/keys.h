// Hashing, sorting and matching by integer keys.
#pragma once
#include "base/host.h"
#include "base/maths.h"

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u;
    return hash ^ hash >> 32;
}
uint64_t gn_hash_floats(uint64_t hash, const float *values, size_t count);

// The size of a hash table for so many entries: a power of two, under half full.
static inline int hash_table_size(int entries) {
    int size = 16;
    while (size < 2 * entries) size *= 2;
    return size;
}

// 30 bits that keep near points of a box near each other (Hilbert order).
uint32_t gn_spatial_key(vec3 point, box3 bounds);

typedef struct keyed {
    uint64_t key;
    int index;
} keyed;
typedef ARRAY(keyed) keyed_array;

// A stable radix sort by key. It keeps scratch space in the array's capacity.
bool gn_sort(gn_host *host, keyed_array *array);

// Ids that lie in an array of structs.
typedef struct id_list {
    const void *first; // a uint32_t
    size_t stride;
    int count;
} id_list;

static inline uint32_t id_at(id_list list, int index) {
    return *(const uint32_t *)((const char *)list.first + list.stride * (size_t)index);
}

// Pairs this frame's items with the last frame's: by id, or by index where the id is 0.
typedef struct id_matcher {
    bool same_order;  // nothing came, went or moved
    int_array before; // for each item now, its former index, or -1 if it is new
    int_array after;  // for each former item, its index now, or -1 if it is gone
    int_array table;
} id_matcher;

bool gn_match_ids(gn_host *host, id_matcher *matcher, id_list before, id_list now);
void gn_matcher_free(gn_host *host, id_matcher *matcher);
