// What every shader starts with.

struct Light {
    vec4 place; // a lamp's position and 1 / range^2; for a sun, the way to it and 0
    vec4 color; // times the intensity; w is 1 for a lamp and 0 for a sun
    vec4 aim;   // dot(xyz, the way to the light) + w runs from 0 to 1 across a cone's rim
};

layout(std140) uniform Frame {
    mat4 u_view_projection;
    mat4 u_camera_to_world;
    vec2 u_zoom;          // the projection's x and y scales
    float u_orthographic; // 0 or 1
    float u_samples;      // along the side of a finished pixel
    Light u_direct[3];    // the sun, if there is one, then the lamps that are not in the grid
    vec3 u_grid_corner;
    float u_cells_per_unit;
    vec3 u_grid_last_cell;
    float u_dimming;  // up to 1; less for a scene of pale surfaces
    float u_exposure; // 1 / the irradiance that counts as bright
    float u_daylight; // the sun's share of that
    float u_nearest;  // the depths between which things are seen
    float u_farthest;
};

const float PI = 3.14159265;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

ivec2 table_texel(int index) {
    return ivec2(uint(index) % TABLE_WIDTH, uint(index) / TABLE_WIDTH);
}
