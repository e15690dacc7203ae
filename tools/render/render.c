// The renderer's life, and the set-up that all passes share.
#include "clock.h"
#include "internal.h"

const char *const render_pass_names[] = {"lit",  "shadow",   "depth",   "normal", "albedo",
                                         "maps", "cascades", "volumes", NULL};
const char *const render_path_names[] = {"mask", "forward", NULL};
const char *const render_technique_names[] = {"soft", "hard",      "pcf",    "vogel",
                                              "pcss", "smoothies", "volume", NULL};
const char *const render_quality_names[] = {"medium", "low", "high", NULL};

enum { MAX_SAMPLES = 1 << 26 }; // past this, the lit pass takes fewer samples a pixel

static void keep_message(void *user, gn_result code, const char *text) {
    renderer *r = user;
    if (code != GN_OK && !r->failed) scene_fail(&r->error, "%s", text);
}

void renderer_expect(renderer *r, bool succeeded) {
    if (!succeeded) r->failed = true;
}

void renderer_stage_done(void *user, const char *name) {
    renderer *r = user;
    render_profile *profile = r->profile;
    if (!profile) return;
    glFinish();
    int i = 0;
    while (i < profile->stage_count && strcmp(profile->stages[i].name, name) != 0) i++;
    if (i == RENDER_MAX_STAGES) return;
    if (i == profile->stage_count)
        g_strlcpy(profile->stages[profile->stage_count++].name, name, sizeof profile->stages->name);
    const double now = clock_ms(CLOCK_MONOTONIC);
    profile->stages[i].ms += now - r->stage_start_ms;
    r->stage_start_ms = now;
}

static int largest_texture(void) {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

static bool check_size(const char *what, int width, int height, scene_error *error) {
    return MAX(width, height) <= largest_texture() ||
           scene_fail(error, "%s is %dx%d, but this GL driver allows %d pixels a side", what, width,
                      height, largest_texture());
}

// A caster points into the pose, so it follows every update.
static bool create_casters(renderer *r, const scene_pose *pose) {
    const scene_model *scene = r->scene;
    for (int i = 0; i < scene->image_count; i++)
        if (!check_size("a texture", scene->images[i].width, scene->images[i].height, &r->error))
            return false;
    for (int i = 0; i < pose->instance_count; i++) {
        const scene_instance *instance = &pose->instances[i];
        const scene_primitive *primitive = &scene->primitives[instance->primitive];
        gpu_mesh *mesh = &r->meshes[instance->primitive];
        if (!mesh->vertex_array && !mesh_create(mesh, r->gn, scene, instance)) return false;
        r->casters[i] = (gn_caster){
            .mesh = mesh->caster,
            .transform = instance->world,
            .bones = primitive->joints ? instance->bones : NULL,
            .bone_count = primitive->joints ? instance->bone_count : 0,
            .morph_weights = mesh->morphs ? instance->morph_weights : NULL,
            .role = instance->node == scene->ground_node ? GN_RECEIVE_ONLY : GN_CAST_AND_RECEIVE,
            .id = (uint32_t)i + 1};
        materials_describe_caster(&r->materials, &scene->materials[primitive->material],
                                  &r->casters[i]);
    }
    return gl_check(&r->error);
}

renderer *renderer_create(const scene_pose *pose, gn_quality quality, scene_error *error) {
    renderer *r = g_new0(renderer, 1);
    r->scene = pose->scene;
    r->meshes = g_new0(gpu_mesh, (size_t)r->scene->primitive_count);
    r->casters = g_new0(gn_caster, (size_t)pose->instance_count);
    r->programs = g_hash_table_new_full(NULL, NULL, NULL, program_free);
    materials_init(&r->materials, r->scene);
    lights_init(&r->lights);
    batches_init(&r->batches, r->scene);
    glGenBuffers(1, &r->frame_buffer);
    glGenVertexArrays(1, &r->empty_array);
    r->gn = gn_create(&(gn_desc){.quality = quality,
                                 .load = headless_load,
                                 .log = keep_message,
                                 .stage_done = renderer_stage_done,
                                 .user = r});
    if (r->gn && create_casters(r, pose)) return r;
    *error = r->error;
    renderer_free(r);
    return NULL;
}

void renderer_free(renderer *r) {
    if (!r) return;
    gn_destroy(r->gn);
    for (int i = 0; i < r->scene->primitive_count; i++) mesh_free(&r->meshes[i]);
    gl_target *targets[] = {&r->canvas, &r->gbuffer, &r->resolved, &r->meter};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) gl_target_free(targets[i]);
    glDeleteBuffers(1, &r->frame_buffer);
    glDeleteVertexArrays(1, &r->empty_array);
    g_hash_table_destroy(r->programs);
    materials_free(&r->materials);
    lights_free(&r->lights);
    batches_free(&r->batches);
    g_free(r->meshes);
    g_free(r->casters);
    g_free(r);
}

static int samples_a_side(const render_settings *s) {
    if (s->pass != RENDER_LIT) return 1;
    int n = s->supersample ? s->supersample : 2;
    while (n > 1 && (n * MAX(s->width, s->height) > largest_texture() ||
                     (int64_t)s->width * s->height * n * n > MAX_SAMPLES))
        n--;
    return n;
}

static void aim_camera(renderer *r) {
    const scene_posed_camera *camera = r->pose->camera;
    frame_block *frame = &r->frame;
    mat4 view;
    memcpy(view, camera->view, sizeof view);
    scene_camera_projection(&camera->camera, (float)r->width / (float)r->height,
                            (float *)r->projection);
    glm_mat4_mul(r->projection, view, frame->view_projection);
    glm_mat4_inv(view, frame->camera_to_world);
    frame->lens[0] = r->projection[0][0];
    frame->lens[1] = r->projection[1][1];
    frame->lens[2] = camera->camera.orthographic ? 1 : 0;
}

void renderer_upload_frame(renderer *r) {
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, r->frame_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof r->frame, &r->frame, GL_STREAM_DRAW);
}

static void describe_frame(renderer *r) {
    const light_set *lights = &r->lights;
    frame_block *frame = &r->frame;
    for (int i = 0; i < lights->has_sun + lights->direct_lamps; i++)
        frame->direct[i] = g_array_index(lights->packed, packed_light, i);
    glm_vec4(r->lights.grid.corner, lights->grid.cells_per_unit, frame->grid_corner);
    glm_vec3_copy(r->lights.grid.last_cell, frame->grid_last_cell);
    const scene_camera *camera = &r->pose->camera->camera;
    frame->farthest = fminf(r->batches.farthest, camera->zfar > 0 ? camera->zfar : INFINITY);
    frame->nearest = fmaxf(r->batches.nearest, frame->farthest / 100);
    renderer_upload_frame(r);
}

bool renderer_draw(renderer *r, const scene_pose *pose, const render_settings *settings,
                   scene_error *error) {
    if (!check_size("the picture", settings->width, settings->height, error)) return false;
    const int samples = samples_a_side(settings);
    r->stage_start_ms = clock_ms(CLOCK_MONOTONIC);
    r->pose = pose;
    r->settings = *settings;
    r->width = settings->width * samples;
    r->height = settings->height * samples;
    r->frame.lens[3] = (float)samples;
    r->picture_attachment = 0;
    r->counts = (render_counts){0};
    r->failed = false;

    aim_camera(r);
    lights_update(&r->lights, pose, settings);
    batches_build(&r->batches, pose, r->meshes, r->frame.view_projection,
                  settings->pass == RENDER_LIT);
    describe_frame(r);
    renderer_stage_done(r, "camera");
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
    draw_pass(r);
    if (!r->failed) return gl_check(error);
    *error = r->error;
    return false;
}

void renderer_bind_picture(const renderer *r) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, r->picture->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)r->picture_attachment);
}

uint8_t *renderer_read(const renderer *r) {
    renderer_bind_picture(r);
    return gl_read_picture(r->picture->width, r->picture->height);
}

void renderer_profile(renderer *r, render_profile *profile) {
    r->profile = profile;
}

render_counts renderer_counts(const renderer *r) {
    render_counts counts = r->counts;
    counts.shadows = gn_query(r->gn);
    return counts;
}
