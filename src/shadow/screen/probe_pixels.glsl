// Which pixels of its block of 4x4 a probe looks at.

// Blocks start half a block before the tiles, so that nine cover a tile and its surroundings.
vec2 probe_middle(vec2 probe) {
    return clamp(probe * float(GN_PROBE) - 0.5, vec2(1.5), max(source_viewport.zw - 2.5, 1.5));
}

// A turned square with one pixel in each row and column, so that no thin line slips between.
vec2 corner_offset(int corner) {
    return corner == 0   ? vec2(-1.0, 0.0)
           : corner == 1 ? vec2(1.0, -1.0)
           : corner == 2 ? vec2(2.0, 1.0)
                         : vec2(0.0, 2.0);
}
