// Morphs and skins one caster's vertices into a table, once for all the maps that it is drawn in.

uniform highp sampler2D gn_source; // positions, then joints, weights and each morph, a block each
uniform highp sampler2D gn_input;  // the palette: bones as three rows each, then (block, weight)s
uniform vec4 vertices;             // first row of the result; how many
uniform vec4 palette;              // first row; bones; morphs

out uvec4 bits;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int count = int(vertices.y), vertex = texel.y * GN_TABLE_WIDTH + texel.x - int(vertices.x);
    if (vertex < 0 || vertex >= count) discard;
    vec4 position = vec4(GN_TABLE_ROW(gn_source, vertex).xyz, 1.0);
    int first_morph = int(palette.x) + 3 * int(palette.y);
    for (int i = 0; i < int(palette.z); i++) {
        vec2 morph = GN_TABLE_ROW(gn_input, first_morph + i).xy;
        position.xyz += morph.y * GN_TABLE_ROW(gn_source, int(morph.x) * count + vertex).xyz;
    }
    if (palette.y > 0.0) {
        ivec4 rows = int(palette.x) + 3 * ivec4(GN_TABLE_ROW(gn_source, count + vertex));
        vec4 weights = GN_TABLE_ROW(gn_source, 2 * count + vertex);
        vec3 skinned = vec3(0.0);
        for (int i = 0; i < 4; i++)
            for (int axis = 0; axis < 3; axis++)
                skinned[axis] += weights[i] * dot(GN_TABLE_ROW(gn_input, rows[i] + axis), position);
        position.xyz = skinned;
    }
    bits = floatBitsToUint(position);
}
