#include "field.h"

#include "render/clock.h"

enum { MOVING_BOXES = 100, WARM_UP_FRAMES = 6, FIGURE_SEGMENTS = 50, PANES = 5 };
#define FIELD_SIDE 120.0f // metres
#define NEAR_SIDE 30.0f   // of the part in front of the camera, with the lamps, figures and panes
#define FRAME_SECONDS (1 / 30.0f)

// The first n of these are evenly spread over a square, whatever n is (Roberts' R2 sequence).
static void scatter(int index, float side, vec3 place) {
    place[0] = side * (float)(fmod(0.5 + index * 0.7548776662, 1) - 0.5);
    place[2] = -side * (float)fmod(0.5 + index * 0.5698402910, 1);
}

static void add_scaled(host *h, gn_caster caster, vec3 place, vec3 size) {
    mat4 transform;
    glm_translate_make(transform, place);
    glm_scale(transform, size);
    host_add_caster(h, caster, transform);
}

static void add_boxes(host *h, const field_plan *plan) {
    static const float corners[] = {-1, 0, -1, 1, 0, -1, -1, 1, -1, 1, 1, -1,
                                    -1, 0, 1,  1, 0, 1,  -1, 1, 1,  1, 1, 1};
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    gn_caster box = {.mesh = host_add_mesh(h, &(gn_mesh_desc){.positions.data = corners,
                                                              .vertex_count = 8,
                                                              .indices.data = faces,
                                                              .index_count = 36})};
    const float spacing = FIELD_SIDE / sqrtf((float)plan->boxes);
    vec3 place = {0, 0, 0};
    for (int i = 0; i < plan->boxes; i++) {
        scatter(i, FIELD_SIDE, place);
        box.id = (uint32_t)i + 1;
        add_scaled(h, box, place, (vec3){0.15f * spacing, 0.5f * spacing, 0.15f * spacing});
    }
    box.id = 0;
    add_scaled(h, box, (vec3){0, -1, -FIELD_SIDE / 2}, (vec3){FIELD_SIDE, 1, FIELD_SIDE});
    glm_vec3_copy((vec3){0.9f, 0.5f, 0.2f}, box.transmit);
    for (int i = 0; plan->glass && i < PANES; i++) {
        scatter(i, NEAR_SIDE, place);
        add_scaled(h, box, place, (vec3){2, 4, 0.02f});
    }
}

static void add_figures(host *h, int count, mat4 *bones) {
    const gn_mesh_desc pipe = pipe_create(FIGURE_SEGMENTS);
    gn_caster figure = {
        .mesh = gn_mesh_create(h->gn, &pipe), .bone_count = PIPE_BONES, .role = GN_CAST_ONLY};
    pipe_free(&pipe);
    for (int i = 0; i < count; i++) {
        vec3 place = {0, 0, 0};
        scatter(i, NEAR_SIDE, place);
        figure.bones = *bones[i * PIPE_BONES];
        add_scaled(h, figure, place, (vec3){1.8f, 1.8f, 1.8f});
    }
}

// Three spots to each point light. They all reach as far, so more of them overlap more.
static void add_lights(host *h, const field_plan *plan) {
    const gn_light sun = {.technique = plan->technique,
                          .direction = {-0.6f, -0.7f, 0.3f},
                          .size = plan->wide_sun ? glm_rad(3) : GN_SUN_SIZE};
    if (!plan->lamps) g_array_append_val(h->lights, sun);
    for (int i = 0; i < plan->lamps; i++) {
        gn_light lamp = {.type = i % 4 ? GN_SPOT : GN_POINT,
                         .technique = plan->technique,
                         .position = {0, 3.5f, 0},
                         .direction = {0.2f, -1, 0.1f},
                         .size = 0.05f,
                         .range = 7,
                         .intensity = 10};
        scatter(i, NEAR_SIDE, lamp.position);
        g_array_append_val(h->lights, lamp);
    }
}

static void pose_field(host *h, const field_plan *plan, mat4 *bones, float seconds) {
    glm_look((vec3){0, 8, 8 - 1.5f * seconds}, (vec3){0.1f * seconds, -0.45f, -1}, GLM_YUP,
             h->view);
    glm_perspective(glm_rad(55), (float)h->width / (float)h->height, 0.1f, 500, h->projection);
    for (int i = 0; i < MIN(MOVING_BOXES, plan->boxes); i++)
        g_array_index(h->transforms, mat4, i)[3][1] = 1 + sinf(3 * seconds + (float)i);
    for (int i = 0; i < plan->figures * PIPE_BONES; i++)
        glm_rotate_make(bones[i], 0.2f * sinf(4 * seconds + 0.2f * (float)i), GLM_ZUP);
}

// As hosts do, it fills the gap with the last box.
static void respawn(host *h, const field_plan *plan, int serial) {
    gn_caster *boxes = &g_array_index(h->casters, gn_caster, 0), *last = boxes + plan->boxes - 1;
    gn_caster *gone = boxes + plan->boxes / 2 + serial, fresh = *gone;
    fresh.id = (uint32_t)(plan->boxes + 1 + serial);
    *gone = *last;
    *last = fresh;
}

static void time_frame(host *h, const field_plan *plan, double share, field_cost *cost) {
    gl_target_bind(&h->target, h->width, h->height, 1, true);
    host_draw_surfaces(h);
    if (!plan->depth_copy) glBindFramebuffer(GL_FRAMEBUFFER, h->target.colors_only);
    const gn_screen screen = {.depth_texture = plan->depth_copy ? 0 : h->target.depth,
                              .ambient = {plan->ambient, plan->ambient, plan->ambient},
                              .blur = plan->blur};
    const double start = host_now_ms(), cpu_start = clock_ms(CLOCK_THREAD_CPUTIME_ID);
    host_render_shadows(h);
    cost->render_ms += share * (clock_ms(CLOCK_THREAD_CPUTIME_ID) - cpu_start);
    cost->own_ms += share * (h->culled_at_ms - cpu_start);
    if (!plan->no_mask) gn_mask(h->gn, &screen);
    if (plan->darken) gn_darken(h->gn, &screen);
    cost->ms += share * (host_now_ms() - start);

    const gn_info info = gn_query(h->gn);
    cost->casters_drawn += share * info.casters_drawn;
    cost->gpu_mb = fmax(cost->gpu_mb, (double)info.gpu_bytes / 1e6);
    cost->mesh_mb = fmax(cost->mesh_mb, (double)info.mesh_bytes / 1e6);
    cost->heap_mb = (double)h->peak_heap_bytes / 1e6;
}

field_cost field_play(field_plan plan) {
    if (!plan.height) plan.height = 720;
    if (!plan.frames) plan.frames = 20;
    if (!plan.boxes) plan.boxes = 1000;
    host *h = host_create(plan.desc, plan.height * 16 / 9, plan.height);
    mat4 *bones = g_new(mat4, (size_t)plan.figures * PIPE_BONES);
    add_boxes(h, &plan);
    if (plan.figures) add_figures(h, plan.figures, bones);
    add_lights(h, &plan);
    field_cost cost = {0};
    for (int frame = -WARM_UP_FRAMES; frame < plan.frames; frame++) {
        pose_field(h, &plan, bones, (float)frame * FRAME_SECONDS);
        if (plan.spawns) respawn(h, &plan, frame + WARM_UP_FRAMES);
        time_frame(h, &plan, frame < 0 ? 0 : 1.0 / plan.frames, &cost);
    }
    host_free(h);
    g_free(bones);
    return cost;
}
