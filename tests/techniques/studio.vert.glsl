layout(location = 0) in vec3 corner;
uniform mat4 to_clip;
out vec3 position;

void main() {
    position = corner;
    gl_Position = to_clip * vec4(corner, 1.0);
}
