// The host's depth in the volumes' own terms. Each point comes towards the camera by as much as it
// may be wrong, which puts it on the side of its surface that the camera sees.

uniform vec4 depth_terms; // depth = x * nearness + y

void main() {
    surface s = surface_at(gl_FragCoord.xy);
    float error = GN_HAS(GN_LINEAR_DEPTH) ? s.error : source_limits.x;
    gl_FragDepth = is_shaded(s.position.z)
                       ? min(depth_terms.x * (s.position.z + error) + depth_terms.y, 1.0)
                       : 1.0;
}
