// Sorts each tile by what its probes have found.

uniform mediump sampler2D gn_input; // the probes
uniform vec4 probe_bounds;          // centres of the least and greatest that were drawn

uniform vec4 placing; // rows from the target's tiles up to the light's band; its channel's bit

out vec4 tile; // code; rise of the highest caster; of the highest glass; see GN_EDGES_SHIFT

vec4 probe_at(vec2 texel) {
    return textureLod(gn_input, texel * (1.0 / vec2(textureSize(gn_input, 0))), 0.0);
}

bool saw(vec4 probe, float sight) {
    return fract((probe.r + 0.5 * GN_SAW_A_BEND) * (0.5 / sight)) > 0.5;
}

void main() {
    const int side = GN_TILE / GN_PROBE, ring = GN_HAS(GN_SIZED) ? 1 : 0;
    vec2 first = (floor(gl_FragCoord.xy) + vec2(0.0, placing.x)) * float(side) + 0.5;
    vec4 most = vec4(0.0);
    bool reached = false, bent = false;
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
    int kind = most.b > 0.0   ? int(most.b * 255.0 + 0.5)
               : most.a > 0.0 ? GN_TILE_TINTED
                              : GN_TILE_LIT;
    if (!saw(most, GN_SAW_LIGHT)) kind = GN_TILE_DARK;
    if (!reached) kind = GN_TILE_LIT;
    float bit = kind > GN_TILE_DARK ? float(1 << GN_EDGES_SHIFT) : float(kind == GN_TILE_DARK);
    // A rise that no filter reads is left out, so that neighbours are equal more often.
    vec2 rises = kind > GN_TILE_DARK ? vec2(GN_HAS(GN_SIZED) ? most.g : 0.0, most.a) : vec2(0.0);
    tile = vec4(float(GN_TILE_CODE(kind, int(bent))) / 255.0, rises, bit * placing.y / 255.0);
}
