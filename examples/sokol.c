// sokol_gfx on GL, with gn_shadow() in its shader. gnomon puts GL's state back, so sokol's cache of
// it stays true and needs no reset.
#include "shadows.h"
#define SOKOL_IMPL
#define SOKOL_GLCORE
#define SOKOL_EXTERNAL_GL_LOADER
#include <sokol_app.h>
#include <sokol_gfx.h>
#include <sokol_glue.h>
#include <sokol_log.h>

static playback play;
static box_shadows shadows;
static sg_pipeline plain, shadowed;
static sg_bindings cube;

static sg_shader make_shader(const char *fragment) {
    return sg_make_shader(&(sg_shader_desc){
        .vertex_func.source = BOX_VERTEX_SHADER,
        .fragment_func.source = fragment,
        .uniform_blocks = {{SG_SHADERSTAGE_VERTEX, sizeof(mat4),
                            .glsl_uniforms = {{SG_UNIFORMTYPE_MAT4, 1, "view_projection"}}},
                           {SG_SHADERSTAGE_VERTEX, sizeof(box),
                            .glsl_uniforms = {{SG_UNIFORMTYPE_MAT4, 1, "to_world"},
                                              {SG_UNIFORMTYPE_FLOAT4, 1, "colour"}}}}});
}

static sg_pipeline make_pipeline(sg_shader shader) {
    return sg_make_pipeline(
        &(sg_pipeline_desc){.shader = shader,
                            .layout.attrs[0].format = SG_VERTEXFORMAT_FLOAT3,
                            .index_type = SG_INDEXTYPE_UINT32,
                            .cull_mode = SG_CULLMODE_BACK,
                            .face_winding = SG_FACEWINDING_CCW,
                            .depth = {.compare = SG_COMPAREFUNC_LESS, .write_enabled = true}});
}

static void start(void) {
    sg_setup(&(sg_desc){.environment = sglue_environment(), .logger.func = slog_func});
    cube.vertex_buffers[0] = sg_make_buffer(&(sg_buffer_desc){.data = SG_RANGE(cube_corners)});
    cube.index_buffer = sg_make_buffer(
        &(sg_buffer_desc){.usage.index_buffer = true, .data = SG_RANGE(cube_indices)});
    plain = make_pipeline(make_shader(BOX_FRAGMENT_SHADER("1.0")));

    shadows = create_shadows();
    sg_shader shader =
        make_shader(gn_glsl(shadows.gn, BOX_FRAGMENT_SHADER("gn_shadow(0, position)")));
    gn_attach(shadows.gn, sg_gl_query_shader_info(shader).prog);
    shadowed = make_pipeline(shader);
}

static void draw(void) {
    mat4 view, projection, view_projection;
    box boxes[BOXES];
    begin_frame(&play);
    aim_camera(sapp_width(), sapp_height(), view, projection);
    glm_mat4_mul(projection, view, view_projection);
    pose_boxes(play.seconds, boxes);
    sg_begin_pass(&(sg_pass){
        .action.colors[0] = {SG_LOADACTION_CLEAR, .clear_value = {sky[0], sky[1], sky[2], 1}},
        .swapchain = sglue_swapchain()});

    // Inside the pass, so that GL's viewport is the picture's.
    if (play.shadows) render_shadows(&shadows, view, projection, 0, boxes);

    sg_apply_pipeline(play.shadows ? shadowed : plain);
    sg_apply_bindings(&cube);
    sg_apply_uniforms(0, &SG_RANGE(view_projection));
    for (int i = 0; i < BOXES; i++) {
        sg_apply_uniforms(1, &SG_RANGE(boxes[i]));
        sg_draw(0, 36, 1);
    }
    sg_end_pass();
    sg_commit();
    end_frame(&play);
    if (play.done) sapp_quit();
}

static void finish(void) {
    gn_destroy(shadows.gn);
    sg_shutdown();
}

sapp_desc sokol_main(int argc, char **argv) {
    play = start_playback(argc, argv);
    return (sapp_desc){.init_cb = start,
                       .frame_cb = draw,
                       .cleanup_cb = finish,
                       .width = WIDTH,
                       .height = HEIGHT,
                       .window_title = "gnomon: sokol",
                       .gl = {4, 1},
                       .logger.func = slog_func};
}
