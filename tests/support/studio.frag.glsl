// White, or with FORWARD the first light's shadow.
precision highp float;
in vec3 position;
out vec4 colour;

void main() {
    colour = vec4(1.0);
#ifdef FORWARD
    colour.rgb = gn_shadow(0, position);
#endif
}
