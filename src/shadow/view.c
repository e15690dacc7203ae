#include "shadow/view.h"

#include "shadow/filters/light_table.h"
#include "shadow/maps/layout.h"
#include "shadow/maps/maps.h"
#include "shadow/smoothies/smoothies.h"
#include "shadow/volume/volume.h"

// With no far plane, the camera is taken to see so many times as far as the farthest caster.
#define HORIZON 20.0

static bool read_camera(device *dev, view *shot, const gn_frame *frame, rect gl_viewport) {
    camera before = shot->eye;
    double pixels_before = rect_area(shot->viewport), distance_before = shot->shadow_distance;
    rect given = {frame->viewport[0], frame->viewport[1], frame->viewport[2], frame->viewport[3]};
    if (!gn_camera_from_frame(&dev->host, frame, &shot->eye)) return false;
    shot->viewport_given = given.x || given.y || given.width || given.height;
    shot->viewport = shot->viewport_given ? given : gl_viewport;
    if (!gn_check_viewport(dev, shot->viewport)) return false;
    shot->origin = (vec3){frame->origin[0], frame->origin[1], frame->origin[2]};
    shot->reversed_depth = frame->clip & GN_REVERSED_Z;
    shot->shadow_distance = frame->shadow_distance > 0 ? frame->shadow_distance : HUGE_VAL;

    double usual = shot->seen.usual_distance;
    if (!(usual > before.near_distance))
        usual = lesser(before.far_distance, 1e3 * fabs(before.near_distance));
    shot->cut = !shot->ready || gn_camera_jumped(&before, &shot->eye, usual);
    shot->seen.outdated |=
        rect_area(shot->viewport) != pixels_before || shot->shadow_distance != distance_before;
    for (int i = 0; i < 4; i++) {
        vec4 moved = v4_mix(before.to_screen.row[i], 1, shot->eye.to_screen.row[i], -1);
        shot->seen.outdated |= v4_dot(moved, moved) > 0;
    }
    return true;
}

bool gn_check_viewport(device *dev, rect viewport) {
    int most = dev->gl.max_texture_size;
    return (!rect_is_empty(viewport) && viewport.width <= most && viewport.height <= most &&
            viewport.x > -most && viewport.x < most && viewport.y > -most && viewport.y < most) ||
           FAIL(&dev->host, GN_BAD_ARGUMENT,
                "gn_frame.viewport, or GL's, is %d x %d at (%d, %d); sides run from 1 to %d",
                viewport.width, viewport.height, viewport.x, viewport.y, most);
}

static void find_frustum(view *shot) {
    box3 bounds = shot->casters.bounds;
    double horizon = box3_is_empty(bounds) ? 0 : HORIZON * box3_farthest(bounds, shot->eye.eye);
    double farthest = shot->eye.far_distance < HUGE_VAL
                          ? HUGE_VAL
                          : greater(horizon, 1e4 * shot->eye.near_distance);
    shot->frustum = gn_camera_frustum(&shot->eye, lesser(shot->shadow_distance, farthest));
}

// A host that gave depth last frame will give it again, and gn_view_take_depth will survey that.
// Custom geometry can be drawn only here, so after a cut its maps cannot wait until then.
static bool update_survey(device *dev, draw_queue *queue, view *shot) {
    survey *seen = &shot->seen;
    seen->frames_since_asked = int_min(seen->frames_since_asked + 1, 1000);
    seen->outdated |= shot->casters.altered || shot->lights.altered;
    if (shot->cut) gn_survey_forget(dev, seen);
    if (!gn_survey_collect(dev, seen, false)) return false;
    bool own = shot->cut ? !shot->masked || shot->casters.has_custom || shot->read_by_host
                         : !shot->masked && survey_is_due(seen);
    shot->masked = false;
    return !own || (gn_survey_casters(dev, queue, shot) &&
                    (!shot->cut || gn_survey_collect(dev, seen, true)));
}

static bool update_maps(device *dev, draw_queue *queue, view *shot, bool urgent) {
    if (!gn_lay_out(dev, shot, urgent)) return false;
    stage_done(dev, "fit");
    if (!gn_draw_maps(dev, queue, shot) || !gn_draw_smoothies(dev, shot) ||
        !gn_upload_light_table(dev, shot))
        return false;
    gn_view_bind(&dev->gl, shot);
    return true;
}

// Nothing that was half updated can be trusted, so the next frame starts afresh.
static bool end_update(device *dev, view *shot, bool ok) {
    shot->ready = ok;
    if (ok) return true;
    gn_casters_free(&dev->host, &shot->casters);
    gn_lights_free(&dev->host, &shot->lights);
    return false;
}

bool gn_view_render(device *dev, draw_queue *queue, view *shot, const gn_frame *frame,
                    rect gl_viewport, int cameras) {
    bool ok = read_camera(dev, shot, frame, gl_viewport) &&
              gn_lights_update(&dev->host, &shot->lights, frame) &&
              gn_casters_update(dev, shot->meshes, &shot->casters, frame) &&
              gn_pose_casters(dev, shot->meshes, &shot->poses, &shot->casters, frame);
    if (ok) {
        find_frustum(shot);
        shot->budget =
            gn_atlas_budget(&dev->host.desc, shot->viewport, cameras, gn_uses_volumes(shot));
        ok = gn_prepare_volumes(dev, shot) && update_survey(dev, queue, shot) &&
             update_maps(dev, queue, shot, shot->cut);
    }
    return end_update(dev, shot, ok);
}

bool gn_view_take_depth(device *dev, draw_queue *queue, view *shot, const depth_source *depth) {
    bool first = !shot->masked, urgent = first && shot->cut && !shot->casters.has_custom;
    shot->masked = true;
    if (urgent) gn_choose_mapped_casters(shot);
    if (!first || !(shot->cut || survey_is_due(&shot->seen))) return true;
    return end_update(
        dev, shot,
        gn_survey_ask(dev, &shot->seen, &shot->depth, depth, &shot->eye, depth->viewport) &&
            (!urgent ||
             (gn_survey_collect(dev, &shot->seen, true) && update_maps(dev, queue, shot, true))));
}

void gn_view_note_lights_apart(view *shot, bool apart) {
    shot->seen.outdated |= apart && !shot->lights_apart;
    shot->lights_apart |= apart;
}

void gn_view_bind(const gl_api *gl, const view *shot) {
    gn_atlas_bind(gl, &shot->textures);
    gn_bind_texture(gl, UNIT_LIGHTS, shot->light_table.name);
}

size_t gn_view_bytes(const view *shot) {
    const texture *all[] = {
        &shot->textures.maps,         &shot->textures.layer_depths, &shot->textures.layer_colours,
        &shot->seen.samples,          &shot->seen.own_depth,        &shot->depth.copy,
        &shot->light_table,           &shot->volumes.depth_stencil, &shot->outlines.table,
        SCREEN_TEXTURES(shot->screen)};
    size_t bytes = 0;
    for (int i = 0; i < COUNT_OF(all); i++) bytes += gn_texture_bytes(all[i]);
    return bytes;
}

void gn_view_free(device *dev, view *shot) {
    gn_casters_free(&dev->host, &shot->casters);
    gn_lights_free(&dev->host, &shot->lights);
    gn_poser_free(dev, &shot->poses);
    gn_outliner_free(dev, &shot->outlines);
    gn_volumes_free(dev, &shot->volumes);
    gn_survey_free(dev, &shot->seen);
    gn_atlas_free(dev, &shot->textures);
    gn_depth_reader_free(dev, &shot->depth);
    texture *own[] = {&shot->light_table, SCREEN_TEXTURES(shot->screen)};
    for (int i = 0; i < COUNT_OF(own); i++) gn_texture_free(&dev->gl, own[i]);
    gn_release(&dev->host, shot->screen.brightness_rows.items);
    gn_release(&dev->host, shot->screen.lights.items);
    gn_release(&dev->host, shot->screen.fetched_tiles.items);
    gn_release(&dev->host, shot->screen.chosen_tiles.items);
    gn_release(&dev->host, shot->screen.covered_rows.items);
    gn_release(&dev->host, shot->light_rows.items);
    gn_release(&dev->host, shot->demands.items);
}
