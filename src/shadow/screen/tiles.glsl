// One point for each tile of a rectangle, dropped unless the tile is of the kinds wanted.

uniform mediump sampler2D gn_tiles;
uniform vec4 tile_rect;   // first tile's x and y; the rows by which their band is lifted
uniform vec4 tile_choice; // least and greatest kind; 2 / tiles in the viewport, each way

vec4 read_tile() {
    return texelFetch(gn_tiles, ivec2(place_in_rect(tile_rect.xy) + vec2(0.0, tile_rect.z)), 0);
}

void emit_tile(float kind) {
    emit_square(kind >= tile_choice.x && kind <= tile_choice.y, place_in_rect(tile_rect.xy),
                tile_choice.zw, GN_TILE);
    pass_on();
}
