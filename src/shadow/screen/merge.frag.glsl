// Copies a light's tiles from its band. Blending keeps the most that any light needs, and adds up
// their bits.

uniform mediump sampler2D gn_tiles;
uniform vec4 band; // x: the rows by which it is lifted

out vec4 tile;

void main() {
    tile = texelFetch(gn_tiles, ivec2(gl_FragCoord.xy + vec2(0.0, band.x)), 0);
}
