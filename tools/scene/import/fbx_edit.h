/* Reads and replaces the arrays of an FBX file's objects, in either of its encodings. */
#ifndef SCENE_FBX_EDIT_H
#define SCENE_FBX_EDIT_H

#include "../reader.h"

enum { FBX_VERSION_AT = 23, FBX_FIRST_RECORD_AT = 27 }; /* in a binary file */

static inline bool fbx_is_binary(reader_bytes file) {
    return reader_starts_with(file, "Kaydara FBX Binary") && file.size >= FBX_FIRST_RECORD_AT;
}

/* ---- fbx_arrays.c. An array's type is 'd', 'f', 'i' or 'l'; in memory it is doubles. ---- */

/* Just past the next match, or NULL. */
const uint8_t *fbx_find_after(const uint8_t *from, const uint8_t *end, const char *text);
/* Each appends the numbers of the array that starts just after its name, unless it is corrupt. */
void fbx_read_binary_array(const uint8_t *array, const uint8_t *end, GArray *numbers);
void fbx_read_text_array(const uint8_t *array, const uint8_t *end, GArray *numbers);
void fbx_write_binary_array(GString *out, char type, const GArray *numbers);
void fbx_write_text_array(GString *out, char type, const GArray *numbers);

/* ---- fbx_edit.c ---- */

typedef struct fbx_object {
    const struct fbx_editor *editor;
    const uint8_t *body, *end;
} fbx_object;

typedef void fbx_visitor(const fbx_object *object, void *user);

/* A copy of the file with the changes that visit makes to each object. What does not parse is
 * copied as it is, for Assimp to refuse. Fails if the nodes form a cycle or nest too deep. */
reader_bytes fbx_edit(scene_reader *reader, reader_bytes file, fbx_visitor *visit, void *user);
/* Empty if the object has no such array. The caller frees the result. */
GArray *fbx_get(const fbx_object *object, const char *name);
/* Adds or replaces an array of the object that is being visited. */
void fbx_put(const fbx_object *object, const char *name, char type, const GArray *numbers);
/* Removes an array from the object that is being visited, or from a later one. */
void fbx_remove(const fbx_object *object, const char *name);
/* The object that this one is linked to, if it is the only one linked there; else one with no
 * arrays. Only a binary file's links are read. */
fbx_object fbx_sole_owner(const fbx_object *object);

/* ---- fbx_mend.c ---- */

/* The file with its blend shapes and curves in a form that Assimp reads rightly. */
reader_bytes fbx_mend(scene_reader *reader, reader_bytes file);

#endif
