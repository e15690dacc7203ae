// The gnomon program's chapel and renderer in a WebGL2 canvas. page.js calls these functions.
#include "render/render.h"
#include "scene/builtin/builtin.h"
#include <GLES3/gl3.h>
#include <cglm/cglm.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <string.h>

enum { MOST_LIGHTS = 8 };

static scene_pose *pose;
static renderer *painter;
static scene_error error;
static scene_posed_camera camera;
static scene_posed_light lights[MOST_LIGHTS];
static int clip;

// Each function that can fail returns what went wrong, or NULL.
EMSCRIPTEN_KEEPALIVE const char *chapel_load(void) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = false;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#chapel", &wanted);
    if (context <= 0) return "This browser has no WebGL2.";
    emscripten_webgl_make_context_current(context);
    scene_model *scene = scene_builtin();
    for (int i = scene->node_count - 1; i >= 0; i--)
        if (scene->nodes[i].camera != SCENE_NONE) scene->camera_node = i;
    for (int i = 0; i < scene->clip_count; i++)
        if (strcmp(scene->clips[i].name, "stroll") == 0) clip = i;
    pose = scene_pose_create(scene);
    return NULL;
}

// When the context is lost. The next chapel_draw makes everything again.
EMSCRIPTEN_KEEPALIVE void chapel_release(void) {
    renderer_free(painter);
    painter = NULL;
}

// Turns the scene's camera about a point ahead of it.
static void orbit(float yaw, float pitch, float zoom) {
    const float reach = 20;
    camera = *pose->camera;
    vec3 back = {camera.view[2], camera.view[6], camera.view[10]}, pivot;
    vec3 right = {camera.view[0], camera.view[4], camera.view[8]};
    glm_vec3_copy(camera.position, pivot);
    glm_vec3_muladds(back, -reach, pivot);
    glm_vec3_rotate(back, -pitch, right);
    glm_vec3_rotate(back, yaw, GLM_YUP);
    glm_vec3_scale(back, reach * zoom, camera.position);
    glm_vec3_add(camera.position, pivot, camera.position);
    glm_lookat(camera.position, pivot, GLM_YUP, (vec4 *)camera.view);
}

// Angles are in radians. The sun's turn is from where the scene has it.
EMSCRIPTEN_KEEPALIVE void chapel_pose(double seconds, float yaw, float pitch, float zoom,
                                      float sun_turn, float sun_size) {
    scene_pose_update(pose, clip, fmod(seconds, pose->scene->clips[clip].duration), NULL);
    orbit(yaw, pitch, zoom);
    for (int i = 0; i < pose->light_count && i < MOST_LIGHTS; i++) {
        lights[i] = pose->lights[i];
        if (lights[i].light.type != SCENE_SUN) continue;
        glm_vec3_rotate(lights[i].direction, sun_turn, GLM_YUP);
        lights[i].light.size = sun_size;
    }
}

EMSCRIPTEN_KEEPALIVE const char *chapel_draw(int width, int height, render_pass pass,
                                             render_path path, gn_technique technique) {
    if (!painter) painter = renderer_create(pose, GN_QUALITY_MEDIUM, &error);
    scene_pose shown = *pose;
    shown.camera = &camera;
    shown.lights = lights;
    shown.light_count = pose->light_count < MOST_LIGHTS ? pose->light_count : MOST_LIGHTS;
    render_settings settings = {.width = width,
                                .height = height,
                                .pass = pass,
                                .path = path,
                                .technique = technique,
                                .supersample = 1};
    if (!painter || !renderer_draw(painter, &shown, &settings, &error)) return error.text;
    renderer_bind_picture(painter);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return NULL;
}
