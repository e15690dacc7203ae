// Writes COLOUR, an expression that each test chooses.

in highp vec3 position;
in highp float distance_ahead;
uniform vec3 paint;

layout(location = 0) out vec4 colour;

vec4 packed_depth(highp float share) {
    highp vec3 digits = fract(share * vec3(1.0, 255.0, 65025.0));
    return vec4(digits - digits.yzz * vec3(1.0, 1.0, 0.0) / 255.0, 1.0);
}

void main() {
    colour = COLOUR;
}
