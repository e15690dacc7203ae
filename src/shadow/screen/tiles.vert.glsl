// One point for each tile of a rectangle, dropped unless the tile is of the kinds wanted.

uniform mediump sampler2D gn_tiles;
uniform vec4 tile_rect;   // first tile's x and y; tiles in a row; the row at which the slot starts
uniform vec4 tile_choice; // least and greatest kind; 2 / tiles in the viewport, each way

flat out vec4 tile;

void main() {
    vec2 place = place_in_rect(tile_rect.xy);
    tile = texelFetch(gn_tiles, ivec2(place.x, place.y + tile_rect.w), 0);
    float kind = floor(tile.x * 255.0 + 0.5);
    emit_square(kind >= tile_choice.x && kind <= tile_choice.y, place, tile_choice.zw, GN_TILE);
    pass_on();
}
