// One point for each tile of a rectangle, dropped unless the tile is of the kinds wanted. This is
// how the filters skip most of the screen: on llvmpipe a branch would skip almost nothing.

uniform mediump sampler2D gn_tiles;
uniform vec4 tile_rect;   // first tile's x and y; tiles in a row; the row at which the slot starts
uniform vec4 tile_choice; // least and greatest kind; 2 / tiles in the viewport, each way

flat out vec4 tile;

void main() {
    float row = floor((float(gl_VertexID) + 0.5) / tile_rect.z);
    vec2 place = tile_rect.xy + vec2(float(gl_VertexID) - row * tile_rect.z, row);
    tile = texelFetch(gn_tiles, ivec2(place.x, place.y + tile_rect.w), 0);
    float kind = floor(tile.x * 255.0 + 0.5);
    bool wanted = kind >= tile_choice.x && kind <= tile_choice.y;
    gl_Position = vec4(wanted ? (place + 0.5) * tile_choice.zw - 1.0 : vec2(-9.0), wanted ? 0.0 : -9.0, 1.0);
    gl_PointSize = float(GN_TILE);
    pass_on();
}
