#include "base/keys.h"

#include <string.h>

uint64_t gn_hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i += 2) {
        uint64_t pair = 0;
        if (i + 1 < count)
            memcpy(&pair, values + i, 2 * sizeof *values);
        else
            memcpy(&pair, values + i, sizeof *values);
        hash = hash_mix(hash, pair);
    }
    return hash;
}

// Ten bits, with two zeros after each.
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000FFu;
    bits = (bits | bits << 8) & 0x0300F00Fu;
    bits = (bits | bits << 4) & 0x030C30C3u;
    return (bits | bits << 2) & 0x09249249u;
}

// From the coarsest bit down, each octant's finer bits are turned so that its curve joins its
// neighbours'. What results is the place on the curve in Gray code (Skilling, 2004).
static uint32_t hilbert_place(uint32_t cell[3]) {
    for (uint32_t bit = 9; bit > 0; bit--) {
        for (int axis = 0; axis < 3; axis++) {
            uint32_t finer = (1u << bit) - 1, mirrored = finer & (0u - (cell[axis] >> bit & 1));
            uint32_t swapped = (cell[0] ^ cell[axis]) & (finer ^ mirrored);
            cell[0] ^= mirrored ^ swapped;
            cell[axis] ^= swapped;
        }
    }
    uint32_t place = spread_bits(cell[0]) << 2 | spread_bits(cell[1]) << 1 | spread_bits(cell[2]);
    for (int shift = 1; shift < 32; shift *= 2) place ^= place >> shift;
    return place;
}

uint32_t gn_spatial_key(vec3 point, box3 bounds) {
    vec3 size = v3_sub(bounds.max, bounds.min);
    double longest = greater(greater(size.x, size.y), greater(size.z, 1e-300));
    vec3 at = v3_scale(v3_sub(point, bounds.min), 1024 / longest);
    return hilbert_place((uint32_t[3]){(uint32_t)clamped(at.x, 0, 1023),
                                       (uint32_t)clamped(at.y, 0, 1023),
                                       (uint32_t)clamped(at.z, 0, 1023)});
}

bool gn_sort(gn_host *host, keyed_array *array) {
    int count = array->count;
    if (count < 2) return true;
    if (!RESERVE(host, array, 2 * count)) return false;
    keyed *from = array->items, *to = from + count;
    uint64_t varying = 0;
    for (int i = 1; i < count; i++) varying |= from[i].key ^ from[0].key;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255)) continue;
        int starts[257] = {0};
        for (int i = 0; i < count; i++) starts[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
        for (int i = 0; i < count; i++) to[starts[from[i].key >> shift & 255]++] = from[i];
        keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != array->items) memcpy(array->items, from, (size_t)count * sizeof *from);
    return true;
}

static bool fill_with_none(gn_host *host, int_array *array, int count) {
    if (!RESIZE(host, array, count)) return false;
    for (int i = 0; i < count; i++) array->items[i] = -1;
    return true;
}

// The table's entry for an id: its former index, or the empty entry where that would go.
static int *entry_for_id(const int_array *table, id_list before, uint32_t id) {
    uint64_t last = (uint64_t)table->count - 1;
    for (uint64_t at = hash_mix(0, id);; at++) {
        int *entry = &table->items[at & last];
        if (*entry < 0 || id_at(before, *entry) == id) return entry;
    }
}

bool gn_match_ids(gn_host *host, id_matcher *matcher, id_list before, id_list now) {
    if (!fill_with_none(host, &matcher->before, now.count) ||
        !fill_with_none(host, &matcher->after, before.count))
        return false;
    int *former = matcher->before.items, *latter = matcher->after.items, unpaired = before.count;
    for (int i = 0; i < int_min(before.count, now.count); i++) {
        if (id_at(before, i) != id_at(now, i)) continue;
        former[i] = latter[i] = i;
        unpaired--;
    }
    matcher->same_order = !unpaired && before.count == now.count;
    if (matcher->same_order) return true;

    if (!fill_with_none(host, &matcher->table, hash_table_size(unpaired))) return false;
    for (int i = 0; i < before.count; i++)
        if (latter[i] < 0 && id_at(before, i))
            *entry_for_id(&matcher->table, before, id_at(before, i)) = i;
    for (int i = 0; i < now.count; i++) {
        if (former[i] >= 0 || !id_at(now, i)) continue;
        int found = *entry_for_id(&matcher->table, before, id_at(now, i));
        if (found < 0 || latter[found] >= 0) continue; // new, or a repeated id
        former[i] = found;
        latter[found] = i;
    }
    return true;
}

void gn_matcher_free(gn_host *host, id_matcher *matcher) {
    gn_release(host, matcher->before.items);
    gn_release(host, matcher->after.items);
    gn_release(host, matcher->table.items);
}
