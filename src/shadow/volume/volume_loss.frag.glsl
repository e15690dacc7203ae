// The light that a pixel inside a shadow volume loses: all of that light's share.

uniform highp sampler2D gn_input; // the totals
uniform vec4 strength;            // x

out vec4 loss;

void main() {
    surface s = surface_at(gl_FragCoord.xy, SURFACE_TAPS);
    vec3 share = GN_HAS(GN_WEIGHTED) ? share_of_light(s, gn_input) : vec3(1.0);
    loss = vec4(is_shaded(s.position.z) ? share * strength.x : vec3(0.0), 0.0);
}
