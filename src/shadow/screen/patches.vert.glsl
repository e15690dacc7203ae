// One point for each patch of probes, dropped if all that the patch shows is out of a lamp's face.

uniform highp usampler2D gn_input; // the span of nearness in each quarter of a patch
uniform vec4 patch_rect;           // first patch's x and y; patches in a row
uniform vec4 patch_scale;          // 2 / patches in the viewport, each way

// A corner of the patch's frustum, in world units along the face's axes.
vec3 corner_from_lamp(vec2 place, vec2 span, int corner) {
    vec2 pixel = (place + vec2(corner & 1, corner >> 1 & 1)) * float(GN_PATCH * GN_PROBE) - 2.0;
    vec4 projected = mat4(face_rows[GN_ROW_MATRIX], face_rows[GN_ROW_MATRIX + 1], face_rows[GN_ROW_MATRIX + 2],
                          face_rows[GN_ROW_MATRIX + 3]) * vec4(pixel, corner < 4 ? span.x : span.y, 1.0);
    return projected.xyw / projected.z;
}

bool out_of_reach(vec2 place, vec2 span) {
    vec4 light = face_rows[GN_ROW_LIGHT], cone = face_rows[GN_ROW_CONE];
    vec3 corners[8], middle = vec3(0.0);
    for (int i = 0; i < 8; i++) middle += corners[i] = corner_from_lamp(place, span, i);
    // The range and the cone are round, so each is tested by its tangent plane nearest the patch.
    vec3 outwards = normalize(middle), aside = normalize(outwards - cone.xyz * dot(outwards, cone.xyz));
    vec3 off_cone = aside * cone.w - cone.xyz * sqrt(max(1.0 - cone.w * cone.w, 0.0));
    vec4 past_sides = vec4(1e30);
    vec2 past_round = vec2(1e30);
    for (int i = 0; i < 8; i++) {
        past_sides = min(past_sides, vec4(corners[i].xy, -corners[i].xy) - corners[i].z * light.z);
        past_round = min(past_round, vec2(dot(corners[i], outwards), dot(corners[i], off_cone)));
    }
    return any(greaterThan(past_sides, vec4(0.0))) || past_round.x * sqrt(light.y) > 1.0 ||
           (cone.w > 0.0 && past_round.y > 0.0);
}

void main() {
    vec2 place = place_in_rect(patch_rect);
    vec2 span = vec2(2.0, 0.0);
    for (int i = 0; i < 4; i++) {
        vec2 quarter = uintBitsToFloat(texelFetch(gn_input, 2 * ivec2(place) + ivec2(i & 1, i >> 1), 0).xy);
        span = vec2(min(span.x, quarter.x), max(span.y, quarter.y));
    }
    emit_square(span.x <= span.y && !out_of_reach(place, span), place, patch_scale.xy, GN_PATCH);
    pass_on();
}
