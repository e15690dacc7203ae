// Turns the losses into the mask, and smooths the sweep's noise in the wide tiles.

uniform vec4 strengths; // of the light in each channel

out vec4 mask;

// The sums of the four pairs of opposite neighbours.
mat4 pairs_around(vec2 pixel, vec4 centre) {
    vec2 way = out_of_quad(), across = vec2(way.x, 0.0), up = vec2(0.0, way.y);
    vec4 beside = loss_at(pixel + across), above = loss_at(pixel + up);
    vec4 slanting = loss_at(pixel + way);
    if (quad_shares)
        return mat4(beside + ROW_PARTNER(centre), above + COLUMN_PARTNER(centre),
                    slanting + ROW_PARTNER(COLUMN_PARTNER(centre)),
                    ROW_PARTNER(above) + COLUMN_PARTNER(beside));
    return mat4(beside + loss_at(pixel - across), above + loss_at(pixel - up),
                slanting + loss_at(pixel - way),
                loss_at(pixel + up - across) + loss_at(pixel + across - up));
}

// Opposite neighbours count if the centre lies near the line between them, so an edge or an outline
// stays sharp with no need for depth.
vec4 smoothed_loss(vec2 pixel, vec4 centre) {
    mat4 pairs = pairs_around(pixel, centre);
    vec4 sum = centre, total = vec4(1.0);
    for (int i = 0; i < 4; i++) {
        vec4 bend = abs(pairs[i] - 2.0 * centre);
        bend = GN_HAS(GN_CHANNELED) ? bend / strengths
                                    : vec4(max(bend.r, max(bend.g, bend.b)) / max(centre.a, 0.004));
        vec4 weight = clamp(2.0 - bend * (1.0 / 0.35), 0.0, 1.0);
        sum += pairs[i] * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}

void main() {
    vec2 pixel = own_pixel();
    vec4 loss = loss_at(pixel);
    if (GN_KIND >= GN_TILE_WIDE) loss = smoothed_loss(pixel, loss);
    mask = mask_of(surface_at(pixel), loss);
}
