layout(location = 0) in vec3 corner; // from the eye, so that a far world is drawn exactly
uniform mat4 to_clip;
uniform vec3 eye;
out vec3 position;

void main() {
    position = eye + corner;
    gl_Position = to_clip * vec4(corner, 1.0);
}
