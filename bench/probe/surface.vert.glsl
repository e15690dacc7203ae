layout(location = 0) in vec3 vertex;
layout(location = 1) in mat4 to_world;
uniform mat4 view, projection;
out vec3 position;

void main() {
    position = (to_world * vec4(vertex, 1.0)).xyz;
    gl_Position = projection * (view * vec4(position, 1.0));
}
