// One map as its light sees it: brighter towards the light, with its steps outlined and its glass.

uniform highp sampler2D gn_maps;
uniform mediump sampler2D gn_layer_colours;
uniform vec4 place;                // on the screen
uniform vec4 map_slot, glass_slot; // in their atlases
uniform vec4 glass_area;           // as a share of the map

out vec4 colour;

float height_at(vec2 pixel) {
    vec2 texel = clamp((pixel - place.xy) / place.zw * map_slot.zw, vec2(0.0), map_slot.zw - 1.0);
    return texelFetch(gn_maps, ivec2(map_slot.xy + texel), 0).r;
}

void main() {
    vec2 pixel = gl_FragCoord.xy, across = vec2(1.0, 0.0);
    float height = height_at(pixel);
    float around = height_at(pixel + across) + height_at(pixel - across) +
                   height_at(pixel + across.yx) + height_at(pixel - across.yx);
    float outline = smoothstep(0.001, 0.01, around - 4.0 * height);
    colour =
        vec4(vec3(height > 0.0 ? mix(0.15, 1.0, sqrt(height)) * (1.0 - 0.7 * outline) : 0.0), 1.0);

    vec2 in_glass = ((pixel - place.xy) / place.zw - glass_area.xy) / glass_area.zw;
    if (min(in_glass.x, in_glass.y) < 0.0 || max(in_glass.x, in_glass.y) >= 1.0) return;
    vec3 through =
        texelFetch(gn_layer_colours, ivec2(glass_slot.xy + in_glass * glass_slot.zw), 0).rgb;
    if (through != vec3(1.0)) colour.rgb = max(colour.rgb, 0.5) * through;
}
