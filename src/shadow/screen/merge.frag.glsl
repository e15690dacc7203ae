// The most that any face needs of each tile, in the channels of that face's light.

uniform mediump sampler2D gn_tiles;
uniform vec4 slots; // how many; rows in each
uniform vec4 slot_channels[GN_FACES_PER_BATCH];

out vec4 most;

void main() {
    most = vec4(0.0);
    for (int i = 0; i < int(slots.x); i++) {
        float kind = texelFetch(gn_tiles, ivec2(gl_FragCoord.xy) + ivec2(0, i * int(slots.y)), 0).x;
        most = max(most, kind * (GN_HAS(GN_CHANNELED) ? sign(slot_channels[i]) : vec4(1.0)));
    }
}
