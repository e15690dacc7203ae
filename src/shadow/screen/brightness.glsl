// How much light a surface would get without shadows, by glTF's falloff. Space is the world's,
// centred on the camera.

uniform vec4 weight_rows[GN_WEIGHT_ROWS];

const int listed_lights = 1 + (GN_OPTIONS >> GN_OTHERS_SHIFT & GN_FEW_OTHERS);

vec4 weight_row(int row) {
    return CARRIED(GN_CARRIED_WEIGHTS + row, weight_rows[row]);
}

struct placed_surface {
    vec3 position, normal;
};

placed_surface place_surface(surface s) {
    mat4 to_world = mat4(weight_row(GN_WEIGHT_MATRIX), weight_row(GN_WEIGHT_MATRIX + 1),
                         weight_row(GN_WEIGHT_MATRIX + 2), weight_row(GN_WEIGHT_MATRIX + 3));
    vec4 point = to_world * vec4(s.position, 1.0);
    vec3 position = point.xyz / point.w;
    vec4 across = to_world[0] + to_world[2] * s.slope.x, up = to_world[1] + to_world[2] * s.slope.y;
    vec3 normal = cross(across.xyz - position * across.w, up.xyz - position * up.w);
    return placed_surface(
        position, normal * (inversesqrt(dot(normal, normal)) * weight_row(GN_WEIGHT_AMBIENT).w));
}

// source: a lamp's position and 1 / range^2, or the way to the sun and -1.
// cone: its axis and outer cosine. colour: times intensity, and 1 / (inner - outer cosine).
vec3 brightness(placed_surface s, vec4 source, vec4 cone, vec4 colour) {
    bool lamp = source.w >= 0.0;
    vec3 to_light = lamp ? source.xyz - s.position : source.xyz;
    float distance_squared = dot(to_light, to_light), per_distance = inversesqrt(distance_squared);
    float in_range = distance_squared * max(source.w, 0.0);
    float in_cone = clamp((-dot(to_light, cone.xyz) * per_distance - cone.w) * colour.w, 0.0, 1.0);
    // A light behind the surface keeps a trace of weight, so that without others it is dark there.
    float facing = max(dot(s.normal, to_light) * per_distance, 1e-4);
    return colour.rgb * (facing * per_distance * per_distance *
                         max(1.0 - in_range * in_range, 0.0) * in_cone * in_cone);
}

// A total is kept in RGBA8, as square roots with a shared exponent. It rounds down, so that the
// shadows of all the lights add up to black.
vec4 encode_total(vec3 total) {
    float exponent = ceil(
        clamp(log2(max(max(total.r, total.g), max(total.b, 1e-30))) * 2.0 + 160.0, 0.0, 255.0));
    return vec4(floor(sqrt(total * exp2(80.0 - 0.5 * exponent)) * 255.0), exponent) / 255.0;
}

vec3 decode_total(vec4 code) {
    return code.rgb * code.rgb * exp2(code.a * 127.5 - 80.0);
}

vec3 brightness_of(placed_surface s, int light) {
    int row = GN_WEIGHT_LIGHTS + light * GN_BRIGHTNESS_ROWS;
    return brightness(s, weight_row(row), weight_row(row + 1), weight_row(row + 2));
}

// Shadows fade with distance.
vec3 faded_share(surface s, vec3 part, vec3 total) {
    vec4 fade = weight_row(GN_WEIGHT_FADE);
    return min(part / max(total, 1e-30), 1.0) * clamp(fade.x * s.position.z + fade.y, 0.0, 1.0);
}

// The share of a pixel's light that is lost, if each listed light loses its part of `losses`.
vec3 weigh_losses(surface s, vec4 losses) {
    placed_surface placed = place_surface(s);
    vec3 lost = vec3(0.0), total = weight_row(GN_WEIGHT_AMBIENT).rgb;
    for (int i = 0; i < listed_lights; i++) {
        vec3 light = brightness_of(placed, i);
        lost += light * losses[i];
        total += light;
    }
    return faded_share(s, lost, total);
}

// Of the first listed light. `totals` is read only if there are many lights.
vec3 share_of_light(surface s, highp sampler2D totals) {
    if (!GN_HAS(GN_MANY_LIGHTS)) return weigh_losses(s, vec4(1.0, 0.0, 0.0, 0.0));
    return faded_share(s, brightness_of(place_surface(s), 0),
                       decode_total(texelFetch(totals, ivec2(gl_FragCoord.xy), 0)));
}
