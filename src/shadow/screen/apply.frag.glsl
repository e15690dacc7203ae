// Turns the light lost into the mask, smoothing the sweep's noise in the wide tiles.

uniform mediump sampler2D gn_input; // the losses
uniform vec4 target_viewport;

out vec4 mask;

const bool noisy = (GN_OPTIONS >> GN_KIND_SHIFT & 7) >= GN_TILE_WIDE;

vec4 loss_at(vec2 pixel) {
    return textureLod(gn_input, pixel / vec2(textureSize(gn_input, 0)), 0.0);
}

void main() {
    vec2 pixel = gl_FragCoord.xy - target_viewport.xy;
    vec4 centre = loss_at(pixel);
    vec3 loss = centre.rgb;
    if (noisy) {
        // Opposite neighbours count if the centre lies near the line between them, so an edge or
        // an outline stays sharp with no need for depth.
        vec4 sum = vec4(loss, 1.0);
        for (int i = 0; i < 4; i++) {
            vec2 offset = i == 3 ? vec2(1.0, 0.0) : vec2(i - 1, 1);
            vec3 pair = loss_at(pixel + offset).rgb + loss_at(pixel - offset).rgb;
            vec3 bend = abs(pair - 2.0 * loss);
            float bent = max(bend.r, max(bend.g, bend.b)) / max(centre.a, 0.004);
            sum += vec4(pair, 2.0) * clamp(2.0 - bent / 0.35, 0.0, 1.0);
        }
        loss = sum.rgb / sum.a;
    }
    mask = vec4(1.0 - loss, 1.0);
}
