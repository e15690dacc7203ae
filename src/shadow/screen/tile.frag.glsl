// The tile that tiles.vert.glsl has drawn.

flat in vec4 tile; // as classify.frag.glsl writes it

const int kind = GN_OPTIONS >> GN_KIND_SHIFT & 7;

// Where the probes have met no outline or crease, the neighbouring pixels give the slope for free.
surface surface_in_tile(vec2 pixel, const int taps) {
    float nearness = nearness_at(pixel);
    return surface_round(vec3(pixel, nearness), vec2(dFdx(nearness), dFdy(nearness)),
                         int(4.0 * tile.w), taps);
}
