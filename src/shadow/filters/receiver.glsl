// A surface point as one face's maps see it, and the test of whether a texel shades it.
// The piece before this one gives gn_row() and gn_cascade_row(), which read the face's record, and
// gn_face_has().

uniform highp sampler2D gn_maps;
uniform highp sampler2D gn_layer_depths;

const float gn_height_step = 1.0 / 65535.0;
// A cosine. Under it a surface counts as turned away, or rounding would speckle a wall under a sun
// that is straight overhead.
const float gn_edge_on = 0.005;

// Positions are in atlas texels, and heights in the 0..1 that the cascade stores.
struct gn_receiver {
    bool reached; // inside the cone and the range
    bool away;    // turned from the light
    vec3 point;   // light space
    int cascade;
    vec4 area; // of that cascade
    vec2 texel;
    float height;
    vec2 slope;       // of the surface: height per texel
    float margin;     // all that the height may be wrong by
    bool on_map;      // or else no texel shades it
    mat2 spread;      // texels that a ray to the light's rim moves per unit of height
    float headroom;   // the highest rise whose penumbra stays within the map
    float texel_rise; // the height of a texel's width
    float grain;      // the height of a pixel's width plus a texel's
    float stretch;    // the longer step to the next pixel, over that on a surface facing the camera
    float facing;     // roughly the cosine of the light's incidence
    float rise_unit;  // of a tile's rise, which is the same for all cascades
    mat2 pixel;       // texels to the next pixel, across and up
    float row_step;   // gn_texel_near keeps to every so many rows of the map
};

// How far a point is inside a box of least xy and greatest zw; negative outside.
float gn_inset(vec2 point, vec4 box) {
    vec2 inset = min(point - box.xy, box.zw - point);
    return min(inset.x, inset.y);
}

bool gn_holds(vec4 box, vec2 point) {
    return point.x > box.x && point.y > box.y && point.x < box.z && point.y < box.w;
}

// Which of a cube's faces holds a point, from its depths in faces 0, 2 and 4.
int gn_cube_face(vec3 depths) {
    vec3 size = abs(depths);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + ((axis == 0 ? depths.x : axis == 1 ? depths.y : depths.z) < 0.0 ? 1 : 0);
}

// The first that holds a point, or else the last.
void gn_choose_cascade(inout gn_receiver r, vec2 point) {
    r.cascade = 3;
    r.area = gn_row(GN_ROW_AREA + 3);
    r.on_map = gn_holds(r.area, point);
    // Low quality has one cascade fewer, so its third is its last.
    for (int i = GN_HAS(GN_COARSE) ? 1 : 2; i >= 0; i--) {
        vec4 area = gn_row(GN_ROW_AREA + i);
        bool holds = gn_face_has(GN_CASCADED) && gn_holds(area, point);
        r.cascade = holds ? i : r.cascade;
        r.area = holds ? area : r.area;
        r.on_map = r.on_map || holds;
    }
}

bool gn_lamp_reaches(vec4 projected, vec3 point) {
    vec4 light = gn_row(GN_ROW_LIGHT), cone = gn_row(GN_ROW_CONE);
    float slant_squared = 1.0 + dot(point.xy, point.xy);
    return projected.w > 0.0 && slant_squared * light.y < point.z * point.z &&
           dot(cone.xyz, vec3(point.xy, 1.0)) > cone.w * sqrt(slant_squared);
}

mat4 gn_to_light() {
    return mat4(gn_row(GN_ROW_MATRIX), gn_row(GN_ROW_MATRIX + 1), gn_row(GN_ROW_MATRIX + 2),
                gn_row(GN_ROW_MATRIX + 3));
}

// Fills in where a point is on the map of the receiver's cascade.
void gn_place_on_map(inout gn_receiver r, vec4 projected, vec3 point) {
    vec4 to_texel = gn_cascade_row(r.cascade, GN_ROW_TO_TEXEL);
    vec4 heights = gn_cascade_row(r.cascade, GN_ROW_HEIGHTS);
    r.reached = !gn_face_has(GN_LAMP) || gn_lamp_reaches(projected, point);
    r.point = point;
    r.texel = point.xy * to_texel.xy + to_texel.zw;
    r.height = point.z * heights.x + heights.y;
}

// Steps from a point in light space: to the next pixels' points, to that of a pixel on a surface
// that faces the camera, and by as much as the point may be wrong.
struct gn_steps {
    vec3 across, up, facing, error;
};

// Every term of the bias is a size of this very texel or pixel, so none needs tuning.
void gn_find_bias(inout gn_receiver r, gn_steps steps) {
    vec2 to_texel = gn_cascade_row(r.cascade, GN_ROW_TO_TEXEL).xy, texel_size = 1.0 / to_texel;
    float to_height = gn_cascade_row(r.cascade, GN_ROW_HEIGHTS).x;
    vec3 normal = cross(steps.across, steps.up);
    vec2 slope = normal.xy * (-1.0 / normal.z);
    r.slope = slope * texel_size * to_height;
    r.pixel = mat2(steps.across.xy * to_texel, steps.up.xy * to_texel);

    vec3 to_rise = vec3(vec2(gn_face_has(GN_LAMP) ? r.point.z : 1.0), 1.0); // equal lengths equal
    vec3 across = steps.across * to_rise, up = steps.up * to_rise;
    float pixel_width = sqrt(min(dot(across, across), dot(up, up)));
    float facing_width = length(steps.facing * to_rise);
    float texel_width = sqrt(texel_size.x * texel_size.y) * to_rise.x;
    float misplacement = abs(steps.error.z - dot(slope, steps.error.xy));
    r.margin = (0.07 * pixel_width + 0.8 * texel_width + misplacement) * to_height +
               0.25 * (abs(r.slope.x) + abs(r.slope.y)) + gn_height_step;
    r.texel_rise = texel_width * to_height;
    r.grain = (min(pixel_width, facing_width) + texel_width) * to_height;
    r.stretch = sqrt(max(dot(across, across), dot(up, up))) / facing_width;
    r.facing = normalize(normal * to_rise.zzx).z * gn_row(GN_ROW_LIGHT).w;
    r.away = r.facing < gn_edge_on;
}

void gn_find_spread(inout gn_receiver r) {
    vec4 to_texel = gn_cascade_row(r.cascade, GN_ROW_TO_TEXEL);
    vec4 heights = gn_cascade_row(r.cascade, GN_ROW_HEIGHTS);
    // Off a lamp's axis, its disc is seen stretched towards the axis.
    mat2 disc = mat2(1.0);
    float slant = gn_face_has(GN_LAMP) ? sqrt(1.0 + dot(r.point.xy, r.point.xy)) : 1.0;
    if (gn_face_has(GN_LAMP)) disc += outerProduct(r.point.xy, r.point.xy / (slant + 1.0));
    float spread = gn_row(GN_ROW_LIGHT).x / heights.x,
          room = gn_inset(r.point.xy, r.area) + heights.z;
    r.spread = mat2(to_texel.x * spread, 0.0, 0.0, to_texel.y * spread) * disc;
    r.headroom = max(min(1.0 - r.height, room / max(spread * slant, 1e-30)), 1e-6);
    r.rise_unit = heights.w;
}

// `across` and `up` lead to the next pixels' points, and `error` is how far off the point may be.
// All four are in the space that the face's matrix takes.
gn_receiver gn_receive(vec3 position, vec3 across, vec3 up, vec3 error) {
    mat4 to_light = gn_to_light();
    vec4 projected = to_light * vec4(position, 1.0);
    float per_w = 1.0 / projected.w;
    vec3 point = projected.xyz * per_w;
    mat3 turn =
        mat3(to_light[0].xyz - point * to_light[0].w, to_light[1].xyz - point * to_light[1].w,
             to_light[2].xyz - point * to_light[2].w);
    gn_receiver r;
    r.row_step = 1.0;
    gn_choose_cascade(r, point.xy);
    gn_place_on_map(r, projected, point);
    // The first column is a step of one pixel only if the matrix takes pixels.
    gn_find_bias(r, gn_steps(turn * across * per_w, turn * up * per_w, turn[0] * per_w,
                             turn * error * per_w));
    gn_find_spread(r);
    return r;
}

// For a point close by on the screen: it keeps the cascade, the slope and the bias.
void gn_move_receiver(inout gn_receiver r, vec3 position) {
    vec4 projected = gn_to_light() * vec4(position, 1.0);
    gn_place_on_map(r, projected, projected.xyz * (1.0 / projected.w));
    float apron = gn_cascade_row(r.cascade, GN_ROW_HEIGHTS).z;
    r.on_map = gn_holds(r.area + vec4(-apron, -apron, apron, apron), r.point.xy);
}

float gn_map_height(vec2 texel) {
    return textureLod(gn_maps, texel * (1.0 / vec2(textureSize(gn_maps, 0))), 0.0).r;
}

// At four offsets from a texel; see patterns.glsl.
vec4 gn_heights(highp sampler2D atlas, vec2 texel, mat2x4 offsets) {
    vec2 scale = 1.0 / vec2(textureSize(atlas, 0));
    vec4 x = (texel.x + offsets[0]) * scale.x, y = (texel.y + offsets[1]) * scale.y, heights;
    for (int i = 0; i < 4; i++) heights[i] = textureLod(atlas, vec2(x[i], y[i]), 0.0).r;
    return heights;
}

// For a surface whose slope may be somewhat off, as on a curve or near a crease.
void gn_doubt_slope(inout gn_receiver r) {
    r.margin += 0.35 * r.grain;
}

// For a surface whose slope is not known: it errs towards finding casters.
void gn_forget_slope(inout gn_receiver r, float grains) {
    r.slope = vec2(0.0);
    r.margin = grains * r.grain + gn_height_step;
}

vec2 gn_peel_offset(gn_receiver r) {
    return gn_cascade_row(r.cascade, GN_ROW_PEEL).xy;
}

// 1 for each height that is clear of the receiver's own surface, which there has risen by
// `surface`.
vec4 gn_casters(gn_receiver r, vec4 heights, vec4 surface) {
    // An empty texel holds 0, which may be above a receiver that lies under every caster.
    float lowest = r.on_map ? max(r.height + r.margin, 1e-6) : 1e30;
    vec4 clear = vec4(greaterThan(heights, surface + (r.height + r.margin)));
    return mix(vec4(0.0), clear, greaterThan(heights, vec4(lowest)));
}

// How far each of those rises above the receiver, and else 0.
vec4 gn_rises(gn_receiver r, vec4 heights, vec4 surface) {
    return mix(vec4(0.0), heights - r.height, bvec4(gn_casters(r, heights, surface)));
}

float gn_rise(gn_receiver r, float height, float surface) {
    return gn_rises(r, vec4(height), vec4(surface)).x;
}

// The centre of the texel that holds a point, or of the nearest on the rows that may be read.
vec2 gn_texel_near(gn_receiver r, vec2 texel) {
    float row = floor(texel.y * (1.0 / r.row_step)) * r.row_step + floor(0.5 * r.row_step);
    return vec2(floor(texel.x), row) + 0.5;
}

// Of a height that was read at a texel's centre.
float gn_rise_at(gn_receiver r, vec2 centre, float height) {
    return gn_rise(r, height, dot(r.slope, centre - r.texel));
}

float gn_caster_rise(gn_receiver r, vec2 texel) {
    vec2 centre = gn_texel_near(r, texel);
    return gn_rise_at(r, centre, gn_map_height(centre));
}

float gn_blocked(gn_receiver r, vec2 texel) {
    return gn_caster_rise(r, texel) > 0.0 ? 1.0 : 0.0;
}

// Texels of penumbra radius per unit of rise, along the grid's two axes.
vec2 gn_penumbra_scale(gn_receiver r) {
    return vec2(r.spread[0][0], r.spread[1][1]);
}
