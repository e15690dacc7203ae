in vec3 position;
layout(location = 0) out vec4 point;
layout(location = 1) out vec4 normal;

void main() {
    point = vec4(position, 1.0);
    normal = vec4(normalize(cross(dFdx(position), dFdy(position))), 0.0);
}
