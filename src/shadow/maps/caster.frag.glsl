// What a caster leaves in a map or a layer, beside its depth.

uniform highp sampler2D gn_maps;
uniform mediump sampler2D gn_source; // the caster's texture
uniform vec4 layer_to_map;           // scale and offset, from this pixel to the atlas's 0..1

#if GN_HAS(GN_CUT_OUT | GN_TINTS)
in vec3 surface;
flat in vec4 tint;
flat in float cutoff;
#endif
#if GN_HAS(GN_TINTS)
out vec4 through; // alpha: 0 if something opaque hides this glass
#endif

// How far under the map's surface this fragment is, beyond what rounding explains.
float depth_under_map(float tolerance_in_texels) {
    float map = textureLod(gn_maps, gl_FragCoord.xy * layer_to_map.xy + layer_to_map.zw, 0.0).r;
    return map - gl_FragCoord.z - tolerance_in_texels * fwidth(gl_FragCoord.z) - 2.0 / 65535.0;
}

void main() {
    bool drop = false;
#if GN_HAS(GN_UNDER_MAP)
    drop = depth_under_map(0.1) <= 0.0;
#endif
#if GN_HAS(GN_CUT_OUT | GN_TINTS)
    vec4 colour = GN_HAS(GN_TEXTURED) ? texture(gn_source, surface.xy) : vec4(1.0);
    float alpha = colour.a * surface.z;
    drop = drop || alpha < cutoff;
#endif
#if GN_HAS(GN_TINTS)
    alpha = tint.a > 0.0 ? tint.a * alpha : 1.0;
    through = vec4(1.0 - alpha + alpha * tint.rgb * colour.rgb, 1.0);
    drop = drop || min(through.r, min(through.g, through.b)) > 0.998;
#endif
    // Hidden glass changes only alpha, and never counts as the farthest.
#if GN_HAS(GN_OVER_MAP) && GN_HAS(GN_TINTS)
    if (depth_under_map(1.0) > 0.0) through = vec4(1.0, 1.0, 1.0, 0.0);
#elif GN_HAS(GN_OVER_MAP)
    drop = depth_under_map(1.0) > 0.0;
#endif
    if (drop) discard;
}
