// One axis of the blur. A tap counts only if it lies near the plane of the pixel's own surface.

uniform mediump sampler2D gn_input;
uniform vec4 kernel; // pixels from tap to tap, in xy; taps on each side; 1 / radius, in taps

out vec4 blurred;

void main() {
    surface s = surface_at(gl_FragCoord.xy);
    vec2 per_pixel = 1.0 / source_viewport.zw;
    float stride = kernel.x + kernel.y, rise = dot(s.slope, kernel.xy);
    // A surface may curve away from the plane by half of the way that it has run.
    float leeway = (0.5 * pixel_depth(s.position.z) + 2.0 * s.error) * stride;
    vec4 sum = textureLod(gn_input, gl_FragCoord.xy * per_pixel, 0.0);
    float total = 1.0;
    float tap = 1.0;
    do {
        float gaussian = exp(-2.0 * tap * tap * kernel.w * kernel.w);
        for (float side = -1.0; side <= 1.0; side += 2.0) {
            vec2 pixel = gl_FragCoord.xy + side * tap * kernel.xy;
            float nearness = nearness_at(pixel);
            bool same = abs(nearness - s.position.z - side * tap * rise) <= tap * leeway &&
                        nearness > source_limits.y &&
                        pixel == clamp(pixel, vec2(0.0), source_viewport.zw);
            float weight = same && is_shaded(s.position.z) ? gaussian : 0.0;
            sum += weight * textureLod(gn_input, pixel * per_pixel, 0.0);
            total += weight;
        }
    } while (++tap <= kernel.z);
    blurred = sum / total;
}
