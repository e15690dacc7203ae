// Sorts each tile by what its probes have found. GN_KIND is the least that a dark one may be.

uniform mediump sampler2D gn_input; // the probes
uniform vec4 probe_bounds;          // centres of the least and greatest that were drawn

out vec4 tile; // kind; rise of the highest caster; of the highest glass

vec4 probe_at(vec2 texel) {
    return textureLod(gn_input, texel * (1.0 / vec2(textureSize(gn_input, 0))), 0.0);
}

bool saw(vec4 probe, float sight) {
    return fract((probe.r + 0.5 * GN_SAW_A_BEND) * (0.5 / sight)) > 0.5;
}

void main() {
    const int side = GN_TILE / GN_PROBE, ring = GN_HAS(GN_SIZED) ? 1 : 0;
    vec2 first = floor(gl_FragCoord.xy) * float(side) + 0.5;
    vec4 most = vec4(0.0);
    bool reached = false, bent = GN_KIND != GN_TILE_PLAIN;
    for (int y = -ring; y <= side + ring; y++) {
        for (int x = -ring; x <= side + ring; x++) {
            vec2 texel = first + vec2(x, y);
            bool own = x >= 0 && y >= 0 && x <= side && y <= side;
            // All nine may miss a thin caster in a vast penumbra, which surely covers them too.
            vec4 probe = probe_at(own ? texel : clamp(texel, probe_bounds.xy, probe_bounds.zw));
            most = max(most, own || saw(probe, GN_SAW_VAST_PENUMBRA) ? probe : vec4(0.0));
            reached = reached || (own && saw(probe, GN_SAW_ITS_REACH));
            bent = bent || (own && saw(probe, GN_SAW_A_BEND));
        }
    }
    float kind = most.b > 0.0 ? most.b : most.a > 0.0 ? float(GN_TILE_TINTED) / 255.0 : 0.0;
    if (!saw(most, GN_SAW_LIGHT)) kind = float(bent ? GN_TILE_DARK : GN_TILE_PLAIN) / 255.0;
    tile = vec4(reached ? kind : 0.0, most.g, most.a, 0.0);
}
