// Instances of the unit cube. `sway` shifts them, as only a host's own shader can.

layout(location = 0) in vec3 corner;
layout(location = 1) in mat4 to_world;
uniform mat4 view_projection;
uniform vec3 sway;

out highp vec3 position;
out highp float distance_ahead;

void main() {
    position = (to_world * vec4(corner, 1.0)).xyz + sway;
    gl_Position = view_projection * vec4(position, 1.0);
    distance_ahead = gl_Position.w;
}
