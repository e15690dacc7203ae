// The public functions. Each checks its arguments and keeps the host's GL state round the work.
#include "shadow/forward/splice.h"
#include "shadow/inspect/inspect.h"
#include "shadow/screen/apply.h"
#include "shadow/screen/mask.h"

struct gn_context {
    device dev;
    mesh_pool meshes;
    draw_queue queue;
    view *views[GN_MAX_CAMERAS];
    view *current; // of the latest gn_render
    char_array spliced;
    bool read_by_host; // gn_attach has been called
};

static gn_result result_of(const gn_context *gn, bool ok) {
    return ok ? GN_OK : gn->dev.host.result;
}

static void free_context(gn_context *gn) {
    gn_host host = gn->dev.host;
    gn_gl_unload(&gn->dev.gl);
    gn_release(&host, gn);
}

gn_context *gn_create(const gn_desc *desc) {
    gn_host host = {.desc = desc ? *desc : (gn_desc){0}};
    if ((unsigned)host.desc.quality > GN_QUALITY_HIGH) {
        gn_report(&host, GN_BAD_ARGUMENT, "gn_desc.quality is not a gn_quality");
        return NULL;
    }
    gn_context *gn = gn_allocate(&host, 1, sizeof *gn);
    if (!gn) return NULL;
    device *dev = &gn->dev;
    dev->host = host;
    if (!gn_gl_load(&dev->gl, &dev->host)) {
        free_context(gn);
        return NULL;
    }
    gl_state state;
    gn_state_enter(&dev->gl, &state);
    dev->gl.GenVertexArrays(1, &dev->no_vertices);
    dev->gl.GenBuffers(1, &dev->point_indices);
    bool ok = gn_queue_create(dev, &gn->queue);
    gn_state_leave(&dev->gl, &state);
    if (!ok) gn_destroy(gn);
    return ok ? gn : NULL;
}

void gn_destroy(gn_context *gn) {
    if (!gn) return;
    device *dev = &gn->dev;
    gn_gl_guard_deletion(&dev->gl);
    for (int i = 0; i < GN_MAX_CAMERAS; i++) {
        if (gn->views[i]) gn_view_free(dev, gn->views[i]);
        gn_release(&dev->host, gn->views[i]);
    }
    gn_queue_free(dev, &gn->queue);
    gn_pool_free(dev, &gn->meshes);
    gn_programs_free(&dev->gl, &dev->programs);
    dev->gl.DeleteVertexArrays(1, &dev->no_vertices);
    dev->gl.DeleteBuffers(1, &dev->point_indices);
    gn_release(&dev->host, gn->spliced.items);
    free_context(gn);
}

gn_mesh gn_mesh_create(gn_context *gn, const gn_mesh_desc *desc) {
    if (!gn || !gn_gl_is_current(&gn->dev.gl)) return (gn_mesh){0};
    gl_state state;
    gn_state_enter(&gn->dev.gl, &state);
    gn_mesh made = {gn_pool_add(&gn->dev, &gn->meshes, desc)};
    gn_state_leave(&gn->dev.gl, &state);
    return made;
}

void gn_mesh_destroy(gn_context *gn, gn_mesh handle) {
    if (!gn || !handle.id || !gn_gl_is_current(&gn->dev.gl)) return;
    mesh *gone = find_mesh(&gn->meshes, handle.id);
    if (gone)
        gn_pool_remove(&gn->dev, &gn->meshes, gone);
    else
        gn_report(&gn->dev.host, GN_BAD_ARGUMENT,
                  "gn_mesh_destroy: mesh is destroyed already, or is from another gn_context");
}

static bool check_array(gn_host *host, const char *name, const void *items, int count, int most) {
    if (count < 0 || count > most)
        return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.%s_count is %d; it must be from 0 to %d", name,
                    count, most);
    return items || !count || FAIL(host, GN_BAD_ARGUMENT, "gn_frame.%ss is NULL", name);
}

static bool check_frame(gn_host *host, const gn_frame *frame) {
    if (!frame) return FAIL(host, GN_BAD_ARGUMENT, "gn_render: frame is NULL");
    if (frame->camera < 0 || frame->camera >= GN_MAX_CAMERAS)
        return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.camera is %d; it must be under %d",
                    frame->camera, GN_MAX_CAMERAS);
    if (!(frame->shadow_distance >= 0))
        return FAIL(host, GN_BAD_ARGUMENT, "gn_frame.shadow_distance is negative or NaN");
    return check_array(host, "light", frame->lights, frame->light_count, GN_MAX_LIGHTS) &&
           check_array(host, "caster", frame->casters, frame->caster_count, GN_MAX_CASTERS);
}

static bool render_view(gn_context *gn, const gn_frame *frame, rect gl_viewport) {
    device *dev = &gn->dev;
    if (!check_frame(&dev->host, frame)) return false;
    view **shot = &gn->views[frame->camera];
    if (!*shot) *shot = gn_allocate(&dev->host, 1, sizeof **shot);
    if (!*shot) return false;
    gn->current = *shot;
    gn->current->meshes = &gn->meshes;
    gn->current->row_major = dev->host.desc.row_major;
    gn->current->read_by_host = gn->read_by_host;
    gn_view_note_lights_apart(gn->current, gn->read_by_host);
    int cameras = 0;
    for (int i = 0; i < GN_MAX_CAMERAS; i++) cameras += gn->views[i] != NULL;
    return gn_view_render(dev, &gn->queue, gn->current, frame, gl_viewport, cameras);
}

static bool has_shadows(const gn_context *gn) {
    return gn->current && gn->current->ready;
}

// Without shadows the light table is unbound, and gn_shadow() then finds no light to shade.
static void leave_to_host(const gn_context *gn, const gl_state *state) {
    if (!has_shadows(gn)) gn_bind_texture(&gn->dev.gl, UNIT_LIGHTS, 0);
    gn_state_leave(&gn->dev.gl, state);
}

gn_result gn_render(gn_context *gn, const gn_frame *frame) {
    if (!gn) return GN_BAD_ARGUMENT;
    gn->current = NULL;
    gn->dev.counters = (gn_info){0};
    if (!gn_gl_is_current(&gn->dev.gl)) return result_of(gn, false);
    gl_state state;
    gn_state_enter(&gn->dev.gl, &state);
    bool ok = render_view(gn, frame, state.viewport);
    leave_to_host(gn, &state);
    return result_of(gn, ok);
}

// What is wrong with a request, or NULL.
static const char *screen_problem(const gn_screen *request, int light_count) {
    if ((unsigned)request->depth_format > GN_DEPTH_PACKED)
        return "depth_format is not a gn_depth_format";
    if (request->depth_format != GN_DEPTH_WINDOW && !request->depth_texture)
        return "depth_texture is 0, but depth_format needs one";
    if (!(request->depth_scale >= 0) || !isfinite(request->depth_scale))
        return "depth_scale is negative, NaN or infinite";
    if (request->first_light < 0 || request->first_light > int_max(light_count - 1, 0))
        return "first_light is not a light of the frame";
    if (request->light_count < 0 || request->light_count > light_count - request->first_light)
        return "light_count runs past the frame's lights";
    const float *ambient = request->ambient;
    if (!all_finite(ambient, 3) || ambient[0] < 0 || ambient[1] < 0 || ambient[2] < 0)
        return "ambient is negative, NaN or infinite";
    if (!(request->blur >= 0 && request->blur <= 64)) return "blur is not from 0 to 64";
    return NULL;
}

// Finds the host's depth, and makes sure that the maps suit it.
static bool begin_screen_pass(gn_context *gn, const gn_screen *request, const gl_state *state,
                              screen_pass *pass) {
    device *dev = &gn->dev;
    view *shot = gn->current;
    if (!has_shadows(gn))
        return FAIL(&dev->host, GN_BAD_ARGUMENT,
                    "there are no shadows until a gn_render has succeeded");
    const char *problem = screen_problem(request, shot->lights.all.count);
    if (problem) return FAIL(&dev->host, GN_BAD_ARGUMENT, "gn_screen.%s", problem);
    *pass = (screen_pass){.dev = dev,
                          .shot = shot,
                          .request = request,
                          .light_count = request->light_count
                                             ? request->light_count
                                             : shot->lights.all.count - request->first_light};
    gn_view_note_lights_apart(shot, pass->light_count < shot->lights.all.count);
    rect viewport = shot->viewport_given ? shot->viewport : state->viewport;
    if (!gn_check_viewport(dev, viewport) ||
        !gn_find_depth(dev, &shot->depth, request, (GLuint)state->draw_framebuffer, viewport,
                       shot->reversed_depth, &shot->eye, shot->shadow_distance, &pass->depth) ||
        !gn_view_take_depth(dev, &gn->queue, shot, &pass->depth))
        return false;
    gn_view_bind(&dev->gl, shot); // the host may have cleared the units since
    return true;
}

typedef enum screen_output {
    OUTPUT_TEXTURE,
    OUTPUT_FRAMEBUFFER,
    OUTPUT_PICTURE /* + a gn_picture */
} screen_output;

static bool draw_output(screen_pass *pass, screen_output output, GLuint framebuffer) {
    if (output >= OUTPUT_PICTURE)
        return gn_draw_inspection(pass, (gn_picture)(output - OUTPUT_PICTURE), framebuffer);
    rect viewport = pass->depth.viewport;
    pass->target_has_depth =
        output == OUTPUT_FRAMEBUFFER &&
        gn_framebuffer_holds(&pass->dev->gl, framebuffer, pass->request->depth_texture);
    return gn_draw_losses(pass) &&
           (output == OUTPUT_TEXTURE ? gn_draw_mask(pass)
                                     : gn_apply_losses(pass, framebuffer, viewport.x, viewport.y));
}

static bool draw_screen(gn_context *gn, const gn_screen *screen, screen_output output) {
    gn_screen request = screen ? *screen : (gn_screen){0};
    gl_state state;
    screen_pass pass;
    if (!gn_gl_is_current(&gn->dev.gl)) return false;
    gn_state_enter(&gn->dev.gl, &state);
    if (output != OUTPUT_TEXTURE) gn_state_single_target(&gn->dev.gl, &state);
    bool ok = begin_screen_pass(gn, &request, &state, &pass) &&
              draw_output(&pass, output, (GLuint)state.draw_framebuffer);
    leave_to_host(gn, &state);
    return ok;
}

uint32_t gn_mask(gn_context *gn, const gn_screen *screen) {
    return gn && draw_screen(gn, screen, OUTPUT_TEXTURE) ? gn->current->screen.mask.name : 0;
}

gn_result gn_darken(gn_context *gn, const gn_screen *screen) {
    return gn ? result_of(gn, draw_screen(gn, screen, OUTPUT_FRAMEBUFFER)) : GN_BAD_ARGUMENT;
}

gn_result gn_inspect(gn_context *gn, const gn_screen *screen, gn_picture picture) {
    if (!gn) return GN_BAD_ARGUMENT;
    return result_of(
        gn, (unsigned)picture <= GN_SHOW_VOLUMES
                ? draw_screen(gn, screen, (screen_output)(OUTPUT_PICTURE + picture))
                : FAIL(&gn->dev.host, GN_BAD_ARGUMENT, "gn_inspect: picture is not a gn_picture"));
}

const char *gn_glsl(gn_context *gn, const char *fragment_source) {
    return gn && gn_splice_glsl(&gn->dev.host, fragment_source, &gn->spliced) ? gn->spliced.items
                                                                              : NULL;
}

gn_result gn_attach(gn_context *gn, uint32_t name) {
    if (!gn) return GN_BAD_ARGUMENT;
    const gl_api *gl = &gn->dev.gl;
    if (!gn_gl_is_current(gl)) return result_of(gn, false);
    GLint linked = 0;
    if (gl->IsProgram(name)) gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked)
        return result_of(gn, FAIL(&gn->dev.host, GN_BAD_ARGUMENT,
                                  "gn_attach: program %u is not a linked program", name));
    gl_state state;
    gn_state_enter(gl, &state);
    gn_assign_units(gl, name, KEPT_UNITS);
    leave_to_host(gn, &state);
    gn->read_by_host = true;
    return GN_OK;
}

gn_info gn_query(const gn_context *gn) {
    if (!gn) return (gn_info){.result = GN_BAD_ARGUMENT, .error = "the context is NULL"};
    gn_info info = gn->dev.counters;
    info.result = gn->dev.host.result;
    info.error = gn->dev.host.error;
    info.mesh_bytes = gn->meshes.bytes;
    for (int i = 0; i < GN_MAX_CAMERAS; i++) {
        const view *shot = gn->views[i];
        if (!shot) continue;
        info.gpu_bytes += gn_view_bytes(shot);
        info.mesh_bytes +=
            gn_texture_bytes(&shot->poses.posed) + gn_texture_bytes(&shot->poses.palette);
    }
    if (!has_shadows(gn)) return info;
    const atlas *textures = &gn->current->textures;
    info.textures[UNIT_MAPS] = textures->maps.name;
    info.textures[UNIT_LAYER_DEPTHS] = textures->layer_depths.name;
    info.textures[UNIT_LAYER_COLOURS] = textures->layer_colours.name;
    info.textures[UNIT_LIGHTS] = gn->current->light_table.name;
    return info;
}
