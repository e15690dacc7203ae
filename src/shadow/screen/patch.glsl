// What a patch of the screen may show: the frustum between its least and greatest depth.

uniform highp usampler2D gn_tiles; // the span of nearness in each quarter of a patch
uniform vec4 patch_grid;           // the first patch's x and y; 2 / patches in the viewport

// The least is the greater if the patch is all sky.
vec2 nearness_span(vec2 place) {
    vec2 span = vec2(2.0, 0.0);
    for (int i = 0; i < 4; i++) {
        vec2 quarter =
            uintBitsToFloat(texelFetch(gn_tiles, 2 * ivec2(place) + ivec2(i & 1, i >> 1), 0).xy);
        span = vec2(min(span.x, quarter.x), max(span.y, quarter.y));
    }
    return span;
}

// As pixel and nearness.
vec4 patch_corner(vec2 place, vec2 span, int corner) {
    vec2 probe = (place + vec2(corner & 1, corner >> 1 & 1)) * float(GN_PATCH) - 0.5;
    return vec4(probe * float(GN_PROBE), corner < 4 ? span.x : span.y, 1.0);
}

// A lamp's range and cone are round, so each is tested by its tangent plane nearest the corners.
bool lamp_misses(vec3 corners[8], vec3 lamp, float per_range_squared, vec4 cone) {
    vec3 middle = vec3(0.0);
    for (int i = 0; i < 8; i++) middle += corners[i] - lamp;
    vec3 outwards = normalize(middle),
         aside = normalize(outwards - cone.xyz * dot(outwards, cone.xyz));
    vec3 off_cone = aside * cone.w - cone.xyz * sqrt(max(1.0 - cone.w * cone.w, 0.0));
    vec2 past = vec2(1e30);
    for (int i = 0; i < 8; i++) past = min(past, (corners[i] - lamp) * mat2x3(outwards, off_cone));
    return past.x * sqrt(per_range_squared) > 1.0 || (cone.w > 0.0 && past.y > 0.0);
}
