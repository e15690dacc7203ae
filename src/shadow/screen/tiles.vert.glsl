// One point for each tile of a rectangle, dropped unless it belongs to a set.

uniform mediump sampler2D gn_tiles;
uniform vec4 tile_rect;   // first tile's x and y; 2 / tiles in the viewport, each way
uniform vec4 tile_set;    // as in tiles.h; the rows by which the tiles' band is lifted
uniform vec4 dark_losses; // of the light in each channel, if the losses leave those out

flat out vec4 tile;       // as classify.frag.glsl or merge.frag.glsl writes it
flat out vec4 least_loss; // those of the lights that are dark here

void main() {
    vec2 place = place_in_rect(tile_rect.xy);
    tile = texelFetch(gn_tiles, ivec2(place + vec2(0.0, tile_set.w)), 0);
    ivec4 bytes = ivec4(tile * 255.0 + 0.5);
    ivec4 dark = ivec4(bytes.w) >> (GN_HAS(GN_CHANNELED) ? ivec4(0, 1, 2, 3) : ivec4(0)) & 1;
    least_loss = vec4(dark) * dark_losses;
    int edges = bytes.w >> GN_EDGES_SHIFT;
    ivec3 in_set =
        ivec3(tile_set.xyz) >> ivec3(bytes.x, edges > 0 ? edges : bytes.w, min(bytes.z, 1));
    emit_square((in_set.x & in_set.y & in_set.z & 1) != 0, place, tile_rect.zw, GN_TILE);
    pass_on();
}
