/* gnomon: real-time shadows for any OpenGL 3.3, OpenGL ES 3.0 or WebGL2 program. MIT licence.
 *
 * Once, with your GL context current:
 *
 *     gn_context *gn = gn_create(NULL);
 *     gn_mesh mesh = gn_mesh_create(gn, &(gn_mesh_desc){
 *         .positions.data = xyz, .vertex_count = n, .indices.data = corners, .index_count = m});
 *
 * Each frame, pass what there is. gnomon finds what changed and redraws only that:
 *
 *     gn_light sun = {.direction = {-1, -2, -1}, .size = GN_SUN_SIZE};
 *     gn_caster crate = {.mesh = mesh, .transform = crate_to_world};
 *     gn_render(gn, &(gn_frame){.view = view, .projection = projection,
 *         .lights = &sun, .light_count = 1, .casters = &crate, .caster_count = 1});
 *     draw_my_opaque_scene();
 *     gn_darken(gn, &(gn_screen){.ambient = {0.2f, 0.2f, 0.3f}});
 *
 * In place of gn_darken, take the shadows as a texture (gn_mask) or ask for them in your own
 * shader (gn_glsl and gn_attach).
 *
 * In every descriptor a zero field is a working default. Nothing that a descriptor points to is
 * read after the call returns. Matrices are 16 floats, column-major unless gn_desc.row_major.
 * Every call leaves GL's state as it found it, except for gnomon's four texture units.
 */
#ifndef GNOMON_H
#define GNOMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef GN_API
#if defined(_WIN32) && defined(GN_BUILD_SHARED)
#define GN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GN_API __attribute__((visibility("default")))
#else
#define GN_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GN_VERSION "0.1.0"
#define GN_SUN_SIZE 0.004625f /* the real sun's angular radius, in radians */

/* Limits. Past one, a call fails at once with GN_BAD_ARGUMENT. */
enum {
    GN_MAX_CAMERAS = 8,
    GN_MAX_LIGHTS = 1024,
    GN_MAX_CASTERS = 1 << 22,
    GN_MAX_VERTICES = 1 << 26, /* in one mesh */
    GN_MAX_INDICES = 3 << 26,  /* in one mesh */
    GN_MAX_BONES = 4096,       /* of one caster */
    GN_MAX_MORPHS = 1024       /* of one mesh */
};

typedef enum gn_result {
    GN_OK,
    GN_BAD_ARGUMENT,
    GN_UNSUPPORTED, /* no GL context, or one that is too old */
    GN_OUT_OF_MEMORY,
    GN_GL_FAILED
} gn_result;

/* ---- The context: one for each GL context, used from one thread at a time ---- */

typedef struct gn_context gn_context;
typedef void (*gn_proc)(void);

typedef enum gn_quality { GN_QUALITY_MEDIUM, GN_QUALITY_LOW, GN_QUALITY_HIGH } gn_quality;

typedef struct gn_desc {
    gn_quality quality;
    size_t memory_budget;              /* bytes of GPU memory, meshes aside; 0: chosen by quality */
    bool row_major;                    /* the layout of every matrix, bones too (raylib) */
    bool skip_restore;                 /* the host resets GL's state itself after each call */
    int first_unit;                    /* gnomon keeps four texture units from this one on; 0: 28 */
    gn_proc (*load)(const char *name); /* finds GL functions; NULL: the system's */
    void *(*alloc)(void *user, void *old, size_t size);        /* like realloc; size 0 frees */
    void (*log)(void *user, gn_result code, const char *text); /* NULL: stderr, without repeats */
    void (*stage_done)(void *user, const char *stage); /* for profilers: a stage is submitted */
    void *user;
} gn_desc;

/* desc may be NULL. On failure, logs why and returns NULL. On llvmpipe with glibc it also mallocs
 * and frees 31 MB, untouched, so that the driver's memory stays in the heap between frames. */
GN_API gn_context *gn_create(const gn_desc *desc);
/* Frees the meshes too. gn may be NULL. */
GN_API void gn_destroy(gn_context *gn);

/* ---- Meshes: the only thing that gnomon retains ---- */

typedef struct gn_mesh {
    uint32_t id; /* 0: creation failed */
} gn_mesh;

/* GN_AUTO is GN_U32 for indices, GN_U8 for joints and GN_F32 for the rest.
 * Whole numbers in uvs, alphas and weights are scaled to 0..1. */
typedef enum gn_type { GN_AUTO, GN_F32, GN_U8, GN_U16, GN_U32 } gn_type;

typedef struct gn_stream {
    const void *data;
    gn_type type;
    int stride; /* bytes from one element to the next; 0: tightly packed */
} gn_stream;

typedef struct gn_mesh_desc {
    gn_stream positions; /* xyz */
    int vertex_count;
    gn_stream indices; /* three a triangle, in any winding; none: the vertices in order */
    int index_count;
    gn_stream uvs;           /* uv, for gn_caster.texture; leave them out of solid meshes */
    gn_stream alphas;        /* one a vertex; multiplies the texture's alpha */
    gn_stream joints;        /* four indices into gn_caster.bones */
    gn_stream weights;       /* four; gnomon normalises their sum */
    const gn_stream *morphs; /* morph_count streams of xyz offsets from positions */
    int morph_count;
} gn_mesh_desc;

/* Copies the data. On failure, logs why and returns a zero handle. */
GN_API gn_mesh gn_mesh_create(gn_context *gn, const gn_mesh_desc *desc);
GN_API void gn_mesh_destroy(gn_context *gn, gn_mesh mesh);

/* ---- A frame: the camera, the lights and the casters ---- */

typedef enum gn_light_type { GN_SUN, GN_SPOT, GN_POINT } gn_light_type;

typedef enum gn_technique {
    GN_SOFT,      /* penumbrae as a light of that size casts them */
    GN_HARD,      /* one comparison */
    GN_PCF,       /* 2x2 bilinear */
    GN_VOGEL,     /* a 12-tap disc of fixed size */
    GN_PCSS,      /* a blocker search, then a disc */
    GN_SMOOTHIES, /* penumbra maps, from silhouette edges */
    GN_VOLUME     /* stencil shadow volumes; GN_HARD in gn_shadow() */
} gn_technique;

typedef struct gn_light {
    gn_light_type type;
    gn_technique technique;
    float position[3];  /* spot, point */
    float direction[3]; /* sun, spot: the way that the light travels; any length */
    float size;         /* radius in world units; for the sun, in radians. 0: sharp shadows */
    float range;        /* spot, point: where the light ends, in world units; 0: nowhere */
    float cone;         /* spot: outer half-angle in radians, up to pi; 0: pi / 4 */
    float inner_cone;   /* spot: the half-angle at which it starts to dim */
    /* These two weigh the light against the others and gn_screen.ambient, with glTF's falloff.
     * Leave a light that is off out of the array. */
    float color[3];          /* linear; all 0: white */
    float intensity;         /* 0: 1 */
    float strength;          /* the share of the light that a shadow takes, up to 1; 0: 1 */
    uint32_t ignored_layers; /* casters on any of these layers cast nothing from this light */
    uint32_t id;             /* as gn_caster.id */
    uint32_t version;        /* as gn_caster.version */
} gn_light;

typedef enum gn_role {
    GN_CAST_AND_RECEIVE,
    GN_CAST_ONLY,   /* the camera does not draw it */
    GN_RECEIVE_ONLY /* casts nothing, but tells gnomon where shadows will be seen */
} gn_role;

/* What a draw callback is asked for. */
typedef struct gn_pass {
    const float *view_projection; /* world to clip space */
    bool tint;                    /* write gn_tint()'s result as the fragment's colour */
} gn_pass;

/* Geometry that the host draws itself, such as grass that sways in its vertex shader. */
typedef struct gn_custom {
    /* Binds a program, vertex array and textures, and draws. It must change no other GL state. */
    void (*draw)(void *user, const gn_pass *pass);
    void *user;
    float min[3], max[3]; /* world-space bounds of all that it draws */
} gn_custom;

typedef struct gn_caster {
    gn_mesh mesh;
    const float *transform;     /* mesh to world, affine, applied after the bones; NULL: identity */
    const float *bones;         /* bone_count matrices; NULL: the mesh is not skinned */
    int bone_count;             /* more than the mesh's highest joint */
    const float *morph_weights; /* one for each of the mesh's morphs; NULL: all 0 */
    const gn_custom *custom;    /* in place of a mesh; redrawn each frame unless it has a version */

    /* A surface lets (1 - a) + a * transmit * texture.rgb of the light through. Its alpha is the
     * texture's times the vertex's. a is 1, or opacity * alpha if there is an opacity. */
    uint32_t texture;   /* a GL_TEXTURE_2D, read with its own filter and wrap modes */
    float alpha_cutoff; /* there is a hole where alpha is less than this */
    float transmit[3];  /* linear */
    float opacity;      /* up to 1; 0: not blended */

    gn_role role;
    uint32_t layers;  /* bits, for gn_light.ignored_layers */
    uint32_t id;      /* unique and stable, so that reordering is free; 0: known by its index */
    uint32_t version; /* change it when something that gnomon cannot see does, such as texels */
} gn_caster;

/* How the host's projection differs from OpenGL's default. */
enum {
    GN_REVERSED_Z = 1,  /* near is 1 in the depth buffer */
    GN_ZERO_TO_ONE = 2, /* clip-space z runs from 0 to w (glClipControl) */
    GN_UPPER_LEFT = 4   /* glClipControl's origin is the upper left */
};

typedef struct gn_frame {
    const float *view;       /* world to camera */
    const float *projection; /* perspective or orthographic; the far plane may be infinite */
    unsigned clip;           /* GN_REVERSED_Z and the like */
    int viewport[4];         /* x, y, width, height; all 0: GL's viewport at each call */
    const gn_light *lights;
    int light_count;
    const gn_caster *casters;
    int caster_count;
    int camera;            /* under GN_MAX_CAMERAS; each one keeps its own maps */
    float shadow_distance; /* shadows fade out this far from the camera; 0: they never do */
    double origin[3];      /* for hosts that render relative to the camera: where this frame's
                              (0, 0, 0) is in the true world, so that maps outlive a shift */
} gn_frame;

/* Brings the camera's shadow maps up to date. Call it before or after drawing the scene, but
 * before any draw that uses gn_shadow(). The calls below refer to the latest gn_render, and may
 * draw its casters again: delete their meshes and textures only afterwards. */
GN_API gn_result gn_render(gn_context *gn, const gn_frame *frame);

/* ---- Shadows from a depth buffer, with no change to the host's shaders ---- */

typedef enum gn_depth_format {
    GN_DEPTH_WINDOW, /* as in a depth buffer */
    GN_DEPTH_LINEAR, /* red: distance along the view axis, over depth_scale; 0: nothing there */
    GN_DEPTH_PACKED  /* as GN_DEPTH_LINEAR, in 24 bits: red + green / 255 + blue / 255^2 */
} gn_depth_format;

typedef struct gn_screen {
    uint32_t depth_texture; /* a GL_TEXTURE_2D; 0: the bound framebuffer's depth */
    gn_depth_format depth_format;
    float depth_scale; /* 0: 1 */
    int first_light;   /* index into gn_frame.lights */
    int light_count;   /* 0: all from first_light on */
    float ambient[3];  /* light that no shadow takes, in the units of color * intensity */
    float blur;        /* radius in pixels of an extra blur that keeps to each surface */
} gn_screen;

/* The light that reaches each pixel over the light that would without shadows, as a linear RGBA8
 * texture of the viewport's size. It lasts until the next gn_mask or gn_darken. 0: failed.
 * screen may be NULL. */
GN_API uint32_t gn_mask(gn_context *gn, const gn_screen *screen);
/* Multiplies that mask into the bound framebuffer's viewport. */
GN_API gn_result gn_darken(gn_context *gn, const gn_screen *screen);

/* ---- Shadows in the host's own fragment shader ---- */

/* Returns the source, from #version 330 or 300 es on, with these declared:
 *
 *     vec3 gn_shadow(int light, vec3 position);  // RGB visibility at a world-space point
 *     vec3 gn_shadow(int light, vec3 position, vec3 dpdx, vec3 dpdy);  // in divergent branches
 *     vec4 gn_tint(vec3 transmit, float alpha);  // for gn_pass.tint
 *
 * The text lasts until the next call. NULL: failed. */
GN_API const char *gn_glsl(gn_context *gn, const char *fragment_source);
/* Points a program at gnomon's texture units. Call it once after each link. */
GN_API gn_result gn_attach(gn_context *gn, uint32_t program);

/* ---- Seeing what happens ---- */

typedef enum gn_picture { GN_SHOW_MAPS, GN_SHOW_CASCADES, GN_SHOW_VOLUMES } gn_picture;

/* Draws a debugging picture over the bound framebuffer's viewport. */
GN_API gn_result gn_inspect(gn_context *gn, const gn_screen *screen, gn_picture picture);

typedef struct gn_info {
    uint32_t textures[4]; /* what belongs on gnomon's units, for hosts that bind their own */
    int draws;            /* draw calls, from the latest gn_render on */
    int casters_drawn;    /* likewise; a caster counts each time that it is drawn */
    int64_t triangles;    /* likewise */
    int refits;           /* maps that the latest gn_render laid out anew */
    bool over_budget;     /* the maps are coarser than the quality asks, to keep the budget */
    size_t gpu_bytes;     /* maps and screen buffers */
    size_t mesh_bytes;    /* on the GPU */
    gn_result result;     /* of the latest call that failed */
    const char *error;    /* its message, or "" */
} gn_info;

GN_API gn_info gn_query(const gn_context *gn);

#ifdef __cplusplus
}
#endif
#endif
