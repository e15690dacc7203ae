// One colour.

uniform vec4 fill;

out vec4 colour;

void main() {
    colour = fill;
}
