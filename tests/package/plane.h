// The least that shows a copy of gnomon working: a square's shadow on a cleared depth buffer.
// GL's functions must be declared already.
#pragma once
#include <gnomon.h>

enum { SIDE = 64 }; // of the viewport

static int red_at(const GLint *viewport, int x, int y) {
    unsigned char pixel[4] = {0};
    glReadPixels(viewport[0] + x, viewport[1] + y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0];
}

static void clear_to_plane(void) {
    glClearColor(1, 1, 1, 1);
    glClearDepthf(0.75f); // z = -0.5
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

// The square is in the middle, and its shadow falls half a unit to the right.
static bool shade_plane(gn_context *gn, gn_technique technique) {
    static const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
    static const float corners[] = {-0.2f, -0.2f, 0, 0.2f, -0.2f, 0, 0.2f, 0.2f, 0, -0.2f, 0.2f, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    gn_mesh_desc desc = {
        .positions.data = corners, .vertex_count = 4, .indices.data = indices, .index_count = 6};
    gn_caster square = {.mesh = gn_mesh_create(gn, &desc), .role = GN_CAST_ONLY};
    gn_light sun = {.direction = {1, 0, -1}, .technique = technique};
    gn_frame frame = {.view = view,
                      .projection = projection,
                      .lights = &sun,
                      .light_count = 1,
                      .casters = &square,
                      .caster_count = 1};
    bool ok = gn_render(gn, &frame) == GN_OK && gn_darken(gn, NULL) == GN_OK;
    gn_mesh_destroy(gn, square.mesh);
    return ok;
}

static bool shadow_is_right(void) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    return red_at(viewport, 3 * SIDE / 4, SIDE / 2) < 10 &&
           red_at(viewport, SIDE / 2, SIDE / 2) > 245;
}
