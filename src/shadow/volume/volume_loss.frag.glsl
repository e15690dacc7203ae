// The light that a pixel inside a shadow volume loses: all of that light's.

uniform highp sampler2D gn_input; // the totals
uniform vec4 channels;            // as GN_ROW_CHANNELS

out vec4 loss;

void main() {
    surface s = surface_at(gl_FragCoord.xy);
    vec3 share = GN_HAS(GN_WEIGHTED) ? share_of_light(s, gn_input) : vec3(1.0);
    loss = GN_HAS(GN_CHANNELED) ? channels : vec4(share, 0.0) * channels.x;
    if (!is_shaded(s.position.z)) loss = vec4(0.0);
}
