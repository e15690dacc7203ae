// The merged tiles in which some light is lost.

uniform vec4 dark_losses; // of each channel, in a dark tile that the filters have left out

flat out vec4 least_loss;

void main() {
    vec4 kinds = round(read_tile() * 255.0);
    least_loss = vec4(equal(kinds, vec4(GN_TILE_DARK))) * dark_losses;
    emit_tile(max(max(kinds.x, kinds.y), max(kinds.z, kinds.w)));
}
