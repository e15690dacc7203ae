// The most that any face needs of each tile.

uniform mediump sampler2D gn_tiles;
uniform vec4 slots; // how many; rows in each

out vec4 most;

void main() {
    most = vec4(0.0);
    for (int i = 0; i < int(slots.x); i++)
        most =
            max(most, texelFetch(gn_tiles, ivec2(gl_FragCoord.xy) + ivec2(0, i * int(slots.y)), 0));
}
