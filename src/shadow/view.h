// All that gnomon keeps for one camera.
#pragma once
#include "shadow/maps/atlas.h"
#include "shadow/maps/queue.h"
#include "shadow/maps/survey.h"
#include "shadow/scene/outlines.h"
#include "shadow/screen/buffers.h"
#include "shadow/volume/buffers.h"

typedef struct view {
    const mesh_pool *meshes;
    bool row_major;

    // From the latest gn_render.
    camera eye;
    hull frustum;
    vec3 origin;
    rect viewport;
    bool viewport_given, reversed_depth;
    double shadow_distance; // HUGE_VAL: none
    caster_set casters;
    light_set lights;

    bool ready;        // that call succeeded
    bool cut;          // it began a new shot, which the host's depth has yet to show
    bool masked;       // the host has given depth since
    bool read_by_host; // its own shaders may use the maps before it gives any depth
    bool lights_apart; // it adds up the lights itself, so their brightness here may mean nothing
    double budget;     // bytes, for the atlas
    poser poses;
    outliner outlines;
    volume_buffers volumes;
    survey seen;
    ARRAY(demand) demands; // scratch
    atlas textures;
    depth_reader depth;
    screen_buffers screen;
    texture light_table; // for gn_shadow()
    float4_array light_rows;
} view;

// Shadows fade over the last part of the shadow distance.
#define FADE_START 0.85

// Brings the maps up to date with a frame. `cameras` share the memory budget.
bool gn_view_render(device *dev, draw_queue *queue, view *shot, const gn_frame *frame,
                    rect gl_viewport, int cameras);
// Lets the host's depth refine the fit: at once after a cut, otherwise for later frames.
bool gn_view_take_depth(device *dev, draw_queue *queue, view *shot, const depth_source *depth);
// Once true, it stays so.
void gn_view_note_lights_apart(view *shot, bool apart);
bool gn_check_viewport(device *dev, rect viewport);
// Onto gnomon's four units.
void gn_view_bind(const gl_api *gl, const view *shot);
size_t gn_view_bytes(const view *shot);
void gn_view_free(device *dev, view *shot);
