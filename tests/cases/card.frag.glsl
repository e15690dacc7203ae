precision highp float;
in vec2 stripes;

void main() {
    if (fract(stripes.x) < stripes.y) discard;
}
