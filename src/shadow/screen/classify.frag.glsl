// Sorts each tile by what its probes have found.

uniform mediump sampler2D gn_input; // the probes
uniform vec4 slot;                  // x: the row at which this face's tiles start

out vec4 tile; // kind; rise of the highest caster; of the highest glass

void main() {
    const int side = GN_TILE / GN_PROBE;
    vec2 first = floor(gl_FragCoord.xy - vec2(0.0, slot.x)) * float(side) + 0.5;
    vec2 per_texel = 1.0 / vec2(textureSize(gn_input, 0));
    vec4 most = vec4(0.0);
    for (int y = 0; y <= side; y++)
        for (int x = 0; x <= side; x++)
            most = max(most, textureLod(gn_input, (first + vec2(x, y)) * per_texel, 0.0));
    float kind = most.b > 0.0 ? most.b : most.a > 0.0 ? float(GN_TILE_TINTED) / 255.0 : 0.0;
    tile = vec4(most.r > 0.0 ? kind : float(GN_TILE_DARK) / 255.0, most.g, most.a, 0.0);
}
