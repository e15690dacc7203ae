// What a light needs of each tile, in its channels. Blending keeps the most.

uniform mediump sampler2D gn_tiles;
uniform vec4 band; // x: the rows by which the light's tiles are lifted
uniform vec4 channels;

out vec4 needs;

void main() {
    float kind = texelFetch(gn_tiles, ivec2(gl_FragCoord.xy + vec2(0.0, band.x)), 0).x;
    needs = kind * (GN_HAS(GN_CHANNELED) ? sign(channels) : vec4(1.0));
}
