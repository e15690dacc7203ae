// Which pixels of its block of 4x4 a probe looks at.

// Blocks start half a block before the tiles, so that nine cover a tile and its surroundings.
vec2 unclamped_probe_middle(vec2 probe) {
    return probe * float(GN_PROBE) - 0.5;
}

vec2 probe_middle(vec2 probe) {
    return clamp(unclamped_probe_middle(probe), vec2(2.5), max(source_viewport.zw - 2.5, 2.5));
}

// The step to the first corner of a turned square; the others are its quarter turns. With the
// middle that has one pixel in each of five rows and columns, so no thin line slips through, and no
// outline between two blocks. Each probe starts a quarter turn on from the last. So those that take
// only half the corners alternate as on a chessboard, and the first taps of a few meet all their
// cache misses at once.
vec2 first_corner(vec2 probe) {
    int turns = int(probe.x + probe.y);
    return ((turns & 2) == 0 ? -1.0 : 1.0) * ((turns & 1) == 0 ? vec2(2.0, 1.0) : vec2(-1.0, 2.0));
}

vec2 corner_offset(vec2 first, int corner) {
    return (corner < 2 ? 1.0 : -1.0) * ((corner & 1) == 0 ? first : vec2(-first.y, first.x));
}
