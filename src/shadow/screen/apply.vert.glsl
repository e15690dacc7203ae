// The merged tiles in which some light is lost.

uniform vec4 strengths; // of the light in each channel

flat out vec4 least_loss; // for dark tiles that the filters have left out

void main() {
    vec4 kinds = round(read_tile() * 255.0);
    vec4 dark = vec4(equal(kinds, vec4(GN_TILE_PLAIN))) + vec4(equal(kinds, vec4(GN_TILE_DARK)));
    least_loss = GN_HAS(GN_SKIPS_DARK) ? dark * strengths : vec4(0.0);
    emit_tile(max(max(kinds.x, kinds.y), max(kinds.z, kinds.w)));
}
