// A rectangle round one silhouette edge, as wide as its penumbra can be.

uniform highp sampler2D gn_input; // for each edge: its start and width; its end and overrun
uniform vec4 layer_slot;

flat out vec3 start; // texel and height
flat out vec3 end;

void main() {
    int band = gl_VertexID / 6, corner = gl_VertexID - 6 * band;
    corner = corner < 3 ? corner : corner - 2;
    vec4 first = GN_TABLE_ROW(gn_input, 2 * band), second = GN_TABLE_ROW(gn_input, 2 * band + 1);
    start = first.xyz;
    end = second.xyz;
    vec2 along = normalize(end.xy - start.xy);
    float width = first.w + GN_BAND_LIP;
    vec2 texel = (corner & 1) == 0 ? start.xy - along : end.xy + along * (second.w * width + 1.0);
    texel += vec2(along.y, -along.x) * (corner < 2 ? width : -width);
    gl_Position = vec4((texel - layer_slot.xy) / layer_slot.zw * 2.0 - 1.0, 0.0, 1.0);
}
