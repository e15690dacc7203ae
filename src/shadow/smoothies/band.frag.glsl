// Offers one silhouette edge to a texel of the penumbra layer. Depth is the strength of its claim.

uniform highp sampler2D gn_maps;
uniform vec4 layer_slot, map_slot;
uniform vec4 penumbra; // its radius in texels per unit of rise, each way; the lowest receiver

flat in vec3 start;
flat in vec3 end;

out vec4 edge; // the angle of its outward normal; its distance; its height, in two bytes

// Of what the light meets. Where no caster is, that may be any receiver.
float lit_height(vec2 texel) {
    vec2 in_map = map_slot.xy + clamp(texel - layer_slot.xy, vec2(0.5), map_slot.zw - 0.5);
    float height = textureLod(gn_maps, in_map / vec2(textureSize(gn_maps, 0)), 0.0).r;
    return height > 0.0 ? height : penumbra.z;
}

void main() {
    vec2 texel = gl_FragCoord.xy, along = end.xy - start.xy;
    bool inner = fract(texel.x * 0.5) > 0.5;
    float side = inner ? -1.0 : 1.0;
    float share = dot(texel - start.xy, along) / dot(along, along);
    vec3 foot = mix(start, end, clamp(share, 0.0, 1.0));
    vec2 offset = texel - foot.xy;
    // Past an end the band is round, but for its lip.
    vec2 outwards = vec2(along.y, -along.x);
    bool in_lip = side * dot(offset, outwards) <= 0.0 && length(offset) < GN_BAND_LIP;
    bool past_end = share < 0.0 || share > 1.0;
    vec2 normal = normalize(past_end && !in_lip ? side * offset : outwards);
    float distance = side * dot(offset, normal), height = clamp(foot.z, 0.0, 1.0);

    // The outer band falls on what is lit in this pair of texels. The inner one is an edge of the
    // shadow only if light gets past it.
    vec2 beyond = foot.xy + normal * GN_BAND_BEYOND,
         aside = vec2(normal.y, -normal.x) * GN_BAND_BEYOND;
    float receiver = min(lit_height(inner ? beyond - aside : texel),
                         lit_height(inner ? beyond + aside : texel + vec2(1.0, 0.0)));
    float radius = length(normal * penumbra.xy) * (height - receiver);
    if (radius < 0.25 || distance < -GN_BAND_LIP || distance > radius + GN_BAND_LIP) discard;

    // Outside, the darkest wins, so a high caster cannot overwrite a low one. Inside, the deepest
    // wins, so the narrow bands of one caster on another cannot streak a wide one.
    float gap =
        length(offset) + (past_end && in_lip ? GN_BAND_LIP : 0.0); // that yields to the next edge
    gl_FragDepth =
        inner ? sqrt(max(radius - gap + 2.0 * GN_BAND_LIP, 0.01) / (radius - gap + GN_BAND_WIDEST))
              : (radius + 0.5) / (radius + 0.5 + gap);
    float level = floor(height * 65535.0 + 0.5), high_byte = floor(level / 256.0);
    edge = vec4(atan(normal.y, normal.x) / 6.2831853 + 0.5,
                sqrt((distance + GN_BAND_LIP) / GN_BAND_WIDEST),
                vec2(high_byte, level - 256.0 * high_byte) / 255.0);
}
