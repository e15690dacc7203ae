/* The little of FBX's two encodings that is needed to make up for Assimp. */
#ifndef SCENE_FBX_ARRAYS_H
#define SCENE_FBX_ARRAYS_H

#include "../reader.h"

enum { FBX_VERSION_AT = 23, FBX_FIRST_RECORD_AT = 27 }; /* in a binary file */

static inline bool fbx_is_binary(reader_bytes file) {
    return reader_starts_with(file, "Kaydara FBX Binary") && file.size >= FBX_FIRST_RECORD_AT;
}

/* Just past the next match, or NULL. */
const uint8_t *fbx_find_after(const uint8_t *from, const uint8_t *end, const char *text);
/* The numbers of a binary or text array that starts just after its name, as doubles. Empty if
 * there is no such array there. The caller frees the result. */
GArray *fbx_read_array(const uint8_t *array, const uint8_t *end);

/* The file with its blend shapes in a form that Assimp reads rightly. */
reader_bytes fbx_mend_shapes(scene_reader *reader, reader_bytes file);

#endif
