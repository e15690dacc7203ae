#include "shadow/volume/floor.h"

#include "shaders.h"

static const program_source floor_program = {
    "floor", {GLSL_constants, GLSL_depth, GLSL_floor_vert}, {GLSL_fill_frag}};

// A scene is taken to be thinnest from top to bottom, and to be seen upright or from above.
static vec4 floor_under(const view *shot) {
    vec3 half = box3_half_size(shot->casters.bounds);
    vec3 up = half.y <= lesser(half.x, half.z) ? (vec3){0, 1, 0}
              : half.z <= half.x               ? (vec3){0, 0, 1}
                                               : (vec3){1, 0, 0};
    vec3 above = v3_sub(v3_unit(v4_xyz(shot->eye.to_screen.row[1])), shot->eye.forward);
    vec4 plane = v4_from(v3_scale(up, v3_dot(up, above) < 0 ? -1 : 1), 0);
    plane.w = -box3_span(shot->casters.bounds, plane).x;
    double clearance = HUGE_VAL;
    for (int i = 0; i < 4; i++)
        clearance = lesser(clearance, plane_at(plane, shot->frustum.corners[i]));
    plane.w += 0.02 * clearance; // for the rounding of the ground's own depth
    return clearance > 0 ? plane : (vec4){0, 0, 0, 0};
}

bool gn_find_floor(const screen_pass *pass) {
    device *dev = pass->dev;
    volume_buffers *buffers = &pass->shot->volumes;
    buffers->floor = floor_under(pass->shot);
    if (!gn_texture_resize(&dev->gl, &buffers->under_floor, TEXELS_RGBA8, 1, 1) ||
        !use_program(dev, &floor_program, pass->depth.options))
        return false;
    gn_bind_texture(&dev->gl, UNIT_TILES, 0);
    gn_draw_into(&dev->gl, &buffers->under_floor);
    dev->gl.ClearBufferfv(GL_COLOR, 0, (float[4]){0, 0, 0, 0});
    mat4 from_world = m4_transpose(&pass->pixel_to_world);
    vec4 plane = m4_apply(&from_world, buffers->floor);
    int columns = divide_up(pass->depth.viewport.width, GN_FLOOR_BLOCK);
    gn_use_depth(dev, &pass->shot->depth, &pass->depth);
    set_uniform(dev, "floor_plane", f4_from(v4_xyz(plane), plane.w));
    set_uniform(dev, "blocks", f4(columns, 0, 0, 0));
    set_uniform(dev, "fill", f4(1, 1, 1, 1));
    gn_set_blend(&dev->gl, BLEND_NONE);
    draw_without_vertices(dev, GL_POINTS,
                          columns * divide_up(pass->depth.viewport.height, GN_FLOOR_BLOCK), 1);
    stage_done(dev, "volume floor");
    return true;
}
