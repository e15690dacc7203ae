// What the renderer's files share.
#pragma once

#include "gl.h"
#include "render.h"
#include <cglm/cglm.h>
#include <glib.h>

// Texture units, named in programs.c.
enum {
    UNIT_COLOR,
    UNIT_EMISSIVE,
    UNIT_ALPHA,
    UNIT_MASK,
    UNIT_POSES,
    UNIT_MORPHS,
    UNIT_LIGHTS,
    UNIT_GRID,
    UNIT_COUNT
};

// Vertex attributes, as in surface.vert.glsl.
enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_JOINTS,
    ATTRIBUTE_WEIGHTS,
    ATTRIBUTE_ROWS, // three
    ATTRIBUTE_POSE = ATTRIBUTE_ROWS + 3
};

// ---- materials.c ----

typedef struct material_cache {
    const scene_model *scene;
    GHashTable *textures; // made when first asked for
} material_cache;

void materials_init(material_cache *cache, const scene_model *scene);
void materials_free(material_cache *cache);
// Whether the shadow pass's camera looks through it.
bool material_is_clear(const scene_material *material);
// Each returns 0 if there is no image.
GLuint materials_color_texture(material_cache *cache, const scene_texture *texture);
GLuint materials_alpha_texture(material_cache *cache, const scene_texture *texture);
// Fills in how a caster lets light through.
void materials_describe_caster(material_cache *cache, const scene_material *material,
                               gn_caster *caster);

// ---- meshes.c ----

typedef struct gpu_mesh {
    GLuint vertex_array, vertices, indices, morphs;
    vec3 center, extent; // of the box around it at rest
    gn_mesh caster;
} gpu_mesh;

bool mesh_create(gpu_mesh *mesh, gn_context *gn, const scene_model *scene,
                 const scene_instance *instance);
void mesh_free(gpu_mesh *mesh);

// ---- lights.c and light_grid.c ----

// As Light in frame.glsl.
typedef struct packed_light {
    vec4 place, color, aim;
} packed_light;

enum { MAX_DIRECT_LAMPS = 2 };

typedef struct light_grid {
    GArray *built_for; // packed_light
    vec3 corner, last_cell;
    float cells_per_unit;
    GLuint lights, cells;
} light_grid;

// The lights that are on, the brightest sun first. The shaders get that sun and a lamp or two
// directly; more lamps come from the grid.
typedef struct light_set {
    GArray *lights; // gn_light
    GArray *packed; // packed_light
    bool has_sun, gridded;
    int direct_lamps;
    light_grid grid;
} light_set;

float luminance(const float color[3]);
void lights_init(light_set *set);
void lights_free(light_set *set);
void lights_update(light_set *set, const scene_pose *pose, const render_settings *settings);
// Lists the lights from first on that reach each cell, and binds the tables.
void light_grid_update(light_grid *grid, const light_set *set, int first);

// ---- batches.c ----

typedef struct batch {
    const scene_instance *instance; // any one of them
    int first, count;               // in the instance buffer
} batch;

typedef struct batch_list {
    GArray *solid; // batch, roughly near to far
    GArray *clear; // batch, far to near
    float nearest, farthest;
    GLuint instance_buffer, pose_table;
    GArray *visible, *records, *poses; // scratch
    int *batch_of;                     // likewise
} batch_list;

void batches_init(batch_list *list, const scene_model *scene);
void batches_free(batch_list *list);
void batches_build(batch_list *list, const scene_pose *pose, const gpu_mesh *meshes,
                   mat4 view_projection, bool with_clear);
// Draws with the current program.
void batches_draw(const batch_list *list, const batch *b, const gpu_mesh *mesh, int index_count);

// ---- programs.c ----

// Those from SHADER_METER on read the materials' colours.
typedef enum shader {
    SHADER_DEPTH,
    SHADER_LAMBERT,
    SHADER_RATIO,
    SHADER_METER,
    SHADER_GBUFFER,
    SHADER_LIT,
    SHADER_GLASS_FILTER,
    SHADER_GLASS_GLOW,
    SHADER_SKY,
    SHADER_RESOLVE
} shader;

// Each is a macro in the shaders, named in programs.c.
enum {
    WITH_FLAT_FACES = 1 << 0,
    WITH_SKIN = 1 << 1,
    WITH_MORPHS = 1 << 2,
    WITH_HOLES = 1 << 3,
    WITH_COLOR_MAP = 1 << 4,
    WITH_EMISSIVE_MAP = 1 << 5,
    WITH_GN_SHADOW = 1 << 6,
    WITH_MASK = 1 << 7,
    WITH_SUN = 1 << 8,
    WITH_LAMP = 1 << 9,
    WITH_SECOND_LAMP = 1 << 10,
    WITH_GRID = 1 << 11,
    FEATURE_COUNT = 12
};

typedef struct program {
    GLuint name;
    GLint material; // where u_material is
} program;

// Makes a program current, compiling it the first time. NULL: it failed, and r has the error.
const program *programs_use(renderer *r, shader kind, unsigned features);
void program_free(void *program);

// ---- The renderer ----

// As Frame in frame.glsl.
typedef struct frame_block {
    mat4 view_projection, camera_to_world;
    vec4 lens;
    packed_light direct[1 + MAX_DIRECT_LAMPS];
    vec4 grid_corner;
    vec3 grid_last_cell;
    float dimming;
    float exposure, daylight, nearest, farthest;
} frame_block;

struct renderer {
    const scene_model *scene;
    gn_context *gn;
    gpu_mesh *meshes;   // one a primitive
    gn_caster *casters; // one an instance
    material_cache materials;
    light_set lights;
    batch_list batches;
    GHashTable *programs;
    GLuint frame_buffer, empty_array;
    gl_target canvas, gbuffer, resolved, meter;
    bool metered;
    float key_light; // the irradiance that the exposure is set for

    // The frame being drawn.
    const scene_pose *pose;
    render_settings settings;
    int width, height; // of the canvas: the picture's, times the supersampling
    mat4 projection;
    frame_block frame;
    const gl_target *picture;
    int picture_attachment;
    render_counts counts;
    bool failed;
    scene_error error;

    render_profile *profile;
    double stage_start_ms;
};

// render.c
void renderer_upload_frame(renderer *r);
// Notes a failed gn_ call.
void renderer_expect(renderer *r, bool succeeded);
void renderer_stage_done(void *r, const char *stage);

// surfaces.c
void draw_solids(renderer *r, shader kind, unsigned features);
void draw_glass(renderer *r);
void draw_screen(renderer *r, shader kind);

// passes.c
void draw_pass(renderer *r);

// exposure.c
void set_exposure(renderer *r);
