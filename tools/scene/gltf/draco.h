/* The Draco decoder, whose own interface is C++. */
#ifndef SCENE_GLTF_DRACO_H
#define SCENE_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh {
    void *decoded; /* NULL: the data is corrupt */
    uint32_t vertex_count, triangle_count;
} draco_mesh;

draco_mesh draco_decode(const uint8_t *data, size_t size);
void draco_free(void *decoded);
/* Three for each triangle. */
void draco_read_indices(draco_mesh mesh, uint32_t *indices);
/* The attribute's components, or 0 if there is no such attribute. */
int draco_attribute_width(draco_mesh mesh, int id);
/* That many floats for each vertex. */
bool draco_read_attribute(draco_mesh mesh, int id, bool normalized, float *values);

#ifdef __cplusplus
}
#endif
#endif
