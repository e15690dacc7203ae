/* What the parts of the glTF 2.0 reader share. Every function fails through gltf_fail when the file
 * is wrong. A NULL object has no members, and a member that is null is absent. */
#ifndef SCENE_GLTF_H
#define SCENE_GLTF_H

#include "../reader.h"

#include <cjson/cJSON.h>

/* One of the file's arrays. cJSON's are linked lists, too slow to index. */
typedef struct gltf_table {
    const cJSON **items;
    int count;
} gltf_table;

/* An accessor's elements. They last as long as the scene, and are shared, so do not change them. */
typedef struct gltf_floats {
    float *data; /* NULL: there is no accessor */
    int count, width;
} gltf_floats;

/* How a material's textures take their coordinates. */
typedef struct gltf_mapping {
    bool textured;
    int set;
    float matrix[3][2]; /* the columns for u, v and 1 */
} gltf_mapping;

typedef struct gltf {
    scene_reader *reader;
    scene_model *scene;
    const cJSON *root;
    reader_bytes binary_chunk;
    gltf_table buffers, views, accessors, images, samplers, textures, materials, nodes;
    /* One for each entry of those tables, filled when it is first used. */
    reader_bytes *buffer_bytes, *view_bytes;
    gltf_floats *accessor_floats;
    int *scene_images, *scene_materials; /* the scene's index + 2, so that 0 is "not yet" */
    gltf_mapping *mappings;
    /* For each vertex of the primitive being read, its new index + 1; all 0 between primitives. */
    uint32_t *renumbering;
    int renumbering_size;
} gltf;

/* ---- json.c ---- */

/* Names the place of item in the file, then the cause. */
_Noreturn void gltf_fail(gltf *g, const cJSON *item, const char *format, ...) G_GNUC_PRINTF(3, 4);
const cJSON *gltf_member(const cJSON *object, const char *key);
const cJSON *gltf_object(gltf *g, const cJSON *object, const char *key);
const cJSON *gltf_array(gltf *g, const cJSON *object, const char *key);
const cJSON *gltf_extension(gltf *g, const cJSON *object, const char *name);
/* An array of objects. */
gltf_table gltf_list(gltf *g, const cJSON *object, const char *key);
/* Returns the member, and fails if it is absent. */
const cJSON *gltf_require(gltf *g, const cJSON *object, const char *key);
const char *gltf_string(gltf *g, const cJSON *object, const char *key, const char *fallback);
/* The place of a string in choices, which ends with NULL. Absent is 0. */
int gltf_choice(gltf *g, const cJSON *object, const char *key, const char *const *choices);
const char *gltf_name(gltf *g, const cJSON *object);
float gltf_float(gltf *g, const cJSON *object, const char *key, float fallback);
/* Leaves the numbers alone and returns false if the member is absent. */
bool gltf_doubles(gltf *g, const cJSON *object, const char *key, double *numbers, int count);
bool gltf_vector(gltf *g, const cJSON *object, const char *key, float *numbers, int count);
/* A whole number from 0 to INT_MAX. */
int gltf_whole(gltf *g, const cJSON *object, const char *key, int fallback);
/* An index below count; SCENE_NONE if item is NULL. */
int gltf_index(gltf *g, const cJSON *item, int count);

/* ---- buffers.c ---- */

/* The bytes behind an object's "uri". If it names a file that cannot be read, returns no data and
 * sets cause. */
reader_bytes gltf_uri_bytes(gltf *g, const cJSON *object, const char **cause);
reader_bytes gltf_view_bytes(gltf *g, int view);

/* ---- accessors.c ---- */

/* reference is the accessor's index in the JSON, or NULL. Its elements must have that many
 * components, unless width is 0. */
gltf_floats gltf_read_floats(gltf *g, const cJSON *reference, int width);
/* A copy for the caller to change. */
uint32_t *gltf_read_indices(gltf *g, const cJSON *reference, int *count);

/* ---- The scene's parts ---- */

/* Adds a material to the scene on its first use. SCENE_NONE is the default material. */
int gltf_read_material(gltf *g, int material, gltf_mapping *mapping);
void gltf_read_meshes(gltf *g);
/* The morph weights of a mesh or node, or NULL. */
float *gltf_read_weights(gltf *g, const cJSON *object, int morph_count);
void gltf_read_cameras(gltf *g);
void gltf_read_lights(gltf *g);
void gltf_read_skins(gltf *g);
void gltf_read_nodes(gltf *g);
void gltf_read_animations(gltf *g);

#endif
