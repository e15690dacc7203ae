/* A scene as plain data, whichever file or code it came from.
 *
 *     scene_error error;
 *     scene_model *scene = scene_load("level.glb", &error);
 *     scene_stage(scene, &(scene_staging){.aspect = 16.0f / 9}, &error);
 *     scene_pose *pose = scene_pose_create(scene);
 *     scene_pose_update(pose, clip, seconds, NULL);
 *     for (int i = 0; i < pose->instance_count; i++) draw(&pose->instances[i]);
 *
 * The conventions are glTF's: Y is up, cameras and lights look down -Z, front faces are
 * anticlockwise, UV (0, 0) is an image's first texel and colours are linear. Matrices are
 * column-major, with no alignment promised. Things refer to each other by index.
 * Readers refuse a file that is past a limit; beyond that, running out of memory aborts.
 */
#ifndef SCENE_H
#define SCENE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SCENE_NONE = -1 }; /* an index that refers to nothing */

#define SCENE_SUN_SIZE 0.004625f /* the real sun's angular radius, in radians */
#define SCENE_UNSIZED (-1.0f)    /* a light's size until scene_stage chooses one */

typedef struct scene_error {
    char text[4096]; /* one line, safe to print on a terminal */
} scene_error;

/* Fills in error, with '?' for whatever could steer a terminal. Returns false. */
bool scene_fail(scene_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* ---- The model. Names are valid UTF-8 without control characters, and never NULL. ---- */

typedef struct scene_image {
    int width, height;
    uint8_t *rgba; /* sRGB with straight alpha, top row first */
} scene_image;

static inline float scene_from_srgb(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline float scene_to_srgb(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

typedef enum scene_wrap { SCENE_REPEAT, SCENE_CLAMP, SCENE_MIRROR } scene_wrap;

typedef struct scene_sampler {
    scene_wrap wrap[2]; /* u, v */
    bool nearest;       /* when magnified */
    bool no_mipmaps;
} scene_sampler;

typedef struct scene_texture {
    int image; /* or SCENE_NONE, which is white */
    scene_sampler sampler;
} scene_texture;

typedef enum scene_alpha_mode { SCENE_OPAQUE, SCENE_MASK, SCENE_BLEND } scene_alpha_mode;

typedef struct scene_material {
    float color[4]; /* times color_texture and the vertex colour */
    scene_texture color_texture;
    scene_alpha_mode alpha_mode;
    float alpha_cutoff; /* for SCENE_MASK */
    bool double_sided;
    float transmission;           /* 0..1 */
    scene_texture filter_texture; /* color_texture times a texture of the transmission, if any */
    float emissive[3];            /* times emissive_texture */
    scene_texture emissive_texture;
    float roughness, metallic;
} scene_material;

/* The texture that light passes through. */
static inline const scene_texture *scene_filter_texture(const scene_material *material) {
    return material->filter_texture.image != SCENE_NONE ? &material->filter_texture
                                                        : &material->color_texture;
}

typedef struct scene_morph {
    float *positions; /* an xyz offset for each vertex */
    float *normals;   /* likewise, or NULL */
} scene_morph;

/* Indexed triangles of one material, at least one. The arrays are tightly packed, and may be
 * shared with other primitives. */
typedef struct scene_primitive {
    int vertex_count, index_count;
    uint32_t *indices;
    float *positions;    /* xyz */
    float *normals;      /* xyz, or NULL: shade each face flat */
    float *uvs;          /* uv with the material's transform applied, or NULL */
    float *colors;       /* rgba, or NULL */
    uint16_t *joints;    /* four indices into the node's skin, or NULL */
    float *weights;      /* four that sum to 1, if there are joints */
    scene_morph *morphs; /* the mesh's morph_count, or NULL */
    int material;        /* never SCENE_NONE */
} scene_primitive;

typedef struct scene_mesh {
    int first_primitive, primitive_count;
    int morph_count;
    float *morph_weights; /* at rest, or NULL: all 0 */
} scene_mesh;

typedef struct scene_node {
    const char *name;
    int parent; /* or SCENE_NONE; nodes may come in any order */
    double translation[3];
    float rotation[4]; /* a unit quaternion, xyzw */
    float scale[3];
    float *basis;                  /* a 3x3 matrix in place of rotation and scale, or NULL */
    int mesh, skin, camera, light; /* each may be SCENE_NONE */
    float *morph_weights;          /* in place of the mesh's, or NULL */
} scene_node;

typedef struct scene_skin {
    int joint_count;
    int *joints;          /* nodes */
    float *inverse_binds; /* a 4x4 matrix for each joint, or NULL: identities */
} scene_skin;

typedef struct scene_camera {
    const char *name;
    bool orthographic;
    float yfov;        /* perspective: radians */
    float half_height; /* orthographic: world units */
    float znear, zfar; /* zfar 0: infinite, for perspective only */
} scene_camera;

typedef enum scene_light_type { SCENE_SUN, SCENE_SPOT, SCENE_POINT } scene_light_type;

typedef struct scene_light {
    const char *name;
    scene_light_type type;
    float color[3];
    float intensity;        /* lux for a sun, else candela */
    float range;            /* 0: unlimited */
    float inner_cone, cone; /* half-angles in radians */
    float size;             /* radius in world units; for a sun, in radians */
} scene_light;

typedef enum scene_path {
    SCENE_TRANSLATION,
    SCENE_ROTATION,
    SCENE_SCALE,
    SCENE_WEIGHTS
} scene_path;
typedef enum scene_interpolation { SCENE_LINEAR, SCENE_STEP, SCENE_CUBIC } scene_interpolation;

typedef struct scene_channel {
    int node;
    scene_path path;
    scene_interpolation interpolation;
    int key_count;
    float *times;  /* seconds, never decreasing */
    float *values; /* 3, 4 or morph_count floats a key; cubic: in-tangent, value, out-tangent */
} scene_channel;

typedef struct scene_clip {
    const char *name;
    float duration; /* seconds */
    int channel_count;
    scene_channel *channels;
} scene_clip;

typedef struct scene_model {
    scene_image *images;
    scene_material *materials;
    scene_primitive *primitives;
    scene_mesh *meshes;
    scene_node *nodes;
    scene_skin *skins;
    scene_camera *cameras;
    scene_light *lights;
    scene_clip *clips;
    const char **warnings; /* what was ignored or may be wrong, a line each */
    int image_count, material_count, primitive_count, mesh_count, node_count, skin_count;
    int camera_count, light_count, clip_count, warning_count;
    int camera_node; /* the one to look through, once staged; until then SCENE_NONE */
    int ground_node; /* the ground that scene_stage added, or SCENE_NONE */
    struct scene_memory *memory;
} scene_model;

/* ---- Loading ---- */

/* Reads a glTF, GLB, FBX or OBJ file. On failure returns NULL, with the path and cause in error. */
scene_model *scene_load(const char *path, scene_error *error);
/* scene may be NULL. */
void scene_free(scene_model *scene);
/* The clip of that name, or else of that index. If there is none, returns SCENE_NONE with an error
 * that lists the clips. name NULL: the first, or SCENE_NONE with no error. */
int scene_find_clip(const scene_model *scene, const char *name, scene_error *error);

/* ---- Building in code ---- */

scene_model *scene_create(void);
/* Zeroed memory that lasts as long as the scene. */
void *scene_alloc(scene_model *scene, size_t count, size_t size);
/* As scene_alloc, filled from data. */
void *scene_copy(scene_model *scene, const void *data, size_t count, size_t size);

/* White, opaque, one-sided, rough and not metallic. */
scene_material scene_default_material(void);
/* An empty root with no transform. */
scene_node scene_default_node(void);

/* Each appends a shallow copy and returns its index. The scene's array of that kind may move.
 * What the item points to must last as long as the scene. A NULL name becomes "". */
int scene_add_image(scene_model *scene, const scene_image *image);
int scene_add_material(scene_model *scene, const scene_material *material);
int scene_add_primitive(scene_model *scene, const scene_primitive *primitive);
int scene_add_mesh(scene_model *scene, const scene_mesh *mesh);
int scene_add_node(scene_model *scene, const scene_node *node);
int scene_add_skin(scene_model *scene, const scene_skin *skin);
int scene_add_camera(scene_model *scene, const scene_camera *camera);
int scene_add_light(scene_model *scene, const scene_light *light);
int scene_add_clip(scene_model *scene, const scene_clip *clip);
int scene_add_warning(scene_model *scene, const char *line);

/* Moves a node to eye and turns its -Z towards target, upright, all in its parent's space. */
void scene_node_look_at(scene_node *node, const double eye[3], const double target[3]);

/* ---- Staging ---- */

typedef struct scene_staging {
    float aspect;         /* the picture's width over its height; 0: 16 / 9 */
    const char *clip;     /* name or index of the clip to keep in view; NULL: the first, if any */
    const char *camera;   /* name or index of one of the scene's cameras; NULL: the first */
    const double *eye;    /* xyz: look from here, in place of any camera; or NULL */
    const double *target; /* xyz, with eye: look at this; NULL: the middle of the scene */
    const float *sun;     /* xyz, the way that light travels: turns the sun, or adds one; or NULL */
} scene_staging;

/* Makes a scene ready to draw; call it once, before scene_pose_create. It frames a scene that has
 * no camera, or whose first sees nothing, gives a sun to one with no light, stands a lone model on
 * a ground, and sizes the unsized lights. Fails only if staging names something that the scene
 * lacks. */
bool scene_stage(scene_model *scene, const scene_staging *staging, scene_error *error);

/* ---- Posing. Positions are relative to scene_pose.origin. ---- */

/* One primitive of one node. What does not move has the same bits in every update. */
typedef struct scene_instance {
    int node, primitive;
    float world[16];    /* applied after the bones */
    bool mirrored;      /* front faces are clockwise */
    const float *bones; /* bone_count 4x4 matrices, or NULL */
    int bone_count;
    const float *morph_weights; /* morph_count, or NULL; applied before the bones */
    int morph_count;
} scene_instance;

typedef struct scene_posed_light {
    int node;
    scene_light light;
    float position[3];
    float direction[3]; /* unit length: the way that the light travels */
} scene_posed_light;

typedef struct scene_posed_camera {
    int node;
    scene_camera camera;
    float position[3];
    float view[16]; /* world to camera, without scale */
} scene_posed_camera;

/* The arrays keep their addresses, lengths and order from one update to the next. */
typedef struct scene_pose {
    const scene_model *scene;
    scene_instance *instances;
    scene_posed_light *lights;
    scene_posed_camera *cameras;
    int instance_count, light_count, camera_count;
    const scene_posed_camera *camera; /* that of scene->camera_node, or NULL */
    double origin[3];
    struct scene_pose_state *state;
} scene_pose;

typedef struct scene_bounds {
    double min[3], max[3];
} scene_bounds;

/* Starts at rest. The scene must outlive the pose, and not change. */
scene_pose *scene_pose_create(const scene_model *scene);
/* pose may be NULL. */
void scene_pose_free(scene_pose *pose);
/* Poses a clip (SCENE_NONE: at rest), held at its ends. A NULL origin is one that the pose chose
 * when it was created: (0, 0, 0), or a round point near the camera if the scene is far from that.
 */
void scene_pose_update(scene_pose *pose, int clip, double seconds, const double *origin);
/* Writes an instance's vertices, morphed, skinned and placed: an xyz each into positions, and a
 * unit xyz each into normals unless that or the primitive's is NULL. */
void scene_pose_vertices(const scene_pose *pose, int instance, float *positions, float *normals);
/* Of every triangle, in the true world: origin is added. The staged ground is left out. */
scene_bounds scene_pose_bounds(const scene_pose *pose);

/* OpenGL's default clip space, for a picture of that width over height. */
void scene_camera_projection(const scene_camera *camera, float aspect, float projection[16]);

#endif
