// A light's tiles of one kind.

flat out vec4 tile;

void main() {
    tile = read_tile();
    emit_tile(round(tile.x * 255.0));
}
