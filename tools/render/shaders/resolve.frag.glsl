// Averages each pixel's samples, roughly in linear light.

uniform sampler2D u_color_map;

out vec4 o_color;

void main() {
    int side = int(u_samples);
    ivec2 first = ivec2(gl_FragCoord.xy) * side;
    vec3 sum = vec3(0.0);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            vec3 color = texelFetch(u_color_map, first + ivec2(x, y), 0).rgb;
            sum += color * color;
        }
    o_color = vec4(sqrt(sum) / u_samples, 1.0);
}
