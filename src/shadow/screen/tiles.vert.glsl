// One point for each tile of a rectangle, dropped unless its code is among those wanted.

uniform mediump sampler2D gn_tiles;
uniform vec4 tile_rect;   // first tile's x and y; the rows by which their band is lifted
uniform vec4 tile_choice; // the two sets of a tile_set; 2 / tiles in the viewport, each way
uniform vec4 dark_losses; // of the light in each channel, if the losses leave those out

flat out vec4 tile;       // as classify.frag.glsl or merge.frag.glsl writes it
flat out vec4 least_loss; // those of the lights that are dark here

void main() {
    vec2 place = place_in_rect(tile_rect.xy);
    tile = texelFetch(gn_tiles, ivec2(place + vec2(0.0, tile_rect.z)), 0);
    ivec4 bytes = ivec4(tile * 255.0 + 0.5);
    ivec4 dark = ivec4(bytes.w) >> (GN_HAS(GN_CHANNELED) ? ivec4(0, 1, 2, 3) : ivec4(0)) & 1;
    least_loss = vec4(dark) * dark_losses;
    int wanted = int(tile_choice.x) >> bytes.x & int(tile_choice.y) >> (bytes.w >> GN_EDGES_SHIFT);
    emit_square((wanted & 1) != 0, place, tile_choice.zw, GN_TILE);
    pass_on();
}
