// Which pixels of its block of 4x4 a probe looks at.

// Blocks start half a block before the tiles, so that nine cover a tile and its surroundings.
vec2 unclamped_probe_middle(vec2 probe) {
    return probe * float(GN_PROBE) - 0.5;
}

vec2 probe_middle(vec2 probe) {
    return clamp(unclamped_probe_middle(probe), vec2(2.5), max(source_viewport.zw - 2.5, 2.5));
}

// A turned square. With the middle it has one pixel in each of five rows and columns, so no thin
// line slips through, and no outline between two blocks.
vec2 corner_offset(int corner) {
    return (corner < 2 ? -1.0 : 1.0) * ((corner & 1) == 0 ? vec2(2.0, 1.0) : vec2(-1.0, 2.0));
}

// To look at only half the corners, probes take corners 0 and 2, or 1 and 3, as on a chessboard.
bool is_odd_probe(vec2 probe) {
    return fract(0.5 * (probe.x + probe.y)) > 0.25;
}
