#include "shadow/scene/outlines.h"

#include <string.h>

// The vertices and the finest level's indices, as they are on the GPU.
static bool read_mesh_back(device *dev, const mesh *source, welded_mesh *copy) {
    const gl_api *gl = &dev->gl;
    const shape_part *parts = source->form.levels[0].parts;
    int count = parts[PART_CLOSED].index_count + parts[PART_OPEN].index_count;
    *copy = (welded_mesh){.vertex_count = source->vertex_count,
                          .row_size = source->has_surface ? 6 : 3};
    size_t floats = (size_t)copy->vertex_count * (size_t)copy->row_size;
    copy->vertices = gn_allocate(&dev->host, floats, sizeof(float));
    if (!copy->vertices || !RESIZE(&dev->host, &copy->indices, count)) return false;
    gl->BindVertexArray(source->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, source->buffers[0]);
    if (!gn_read_buffer(gl, GL_ARRAY_BUFFER, copy->vertices, floats * sizeof(float)) ||
        !gn_read_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, copy->indices.items,
                        (size_t)count * (size_t)source->index_size))
        return FAIL(&dev->host, GN_GL_FAILED, "GL would not read back a mesh");
    for (int i = count - 1; source->index_size == 2 && i >= 0; i--) {
        uint16_t index;
        memcpy(&index, (const char *)copy->indices.items + 2 * i, sizeof index);
        copy->indices.items[i] = index;
    }
    return true;
}

// Joins the vertices that only their uvs kept apart.
static bool weld_by_position(gn_host *host, welded_mesh *copy) {
    welded_mesh split = *copy;
    gn_mesh_desc desc = {.positions = {split.vertices, GN_F32, split.row_size * (int)sizeof(float)},
                         .vertex_count = split.vertex_count,
                         .indices.data = split.indices.items,
                         .index_count = split.indices.count};
    bool ok = gn_weld(host, &desc, copy);
    gn_welded_free(host, &split);
    return ok;
}

// A pose may pull apart vertices that are in one place, so those of such a mesh stay as they are.
static bool link_mesh(device *dev, mesh *source) {
    if (source->copy.vertices) return true;
    if (read_mesh_back(dev, source, &source->copy) &&
        (!source->has_surface || source->unposed.name ||
         weld_by_position(&dev->host, &source->copy)) &&
        gn_adjacency_build(&dev->host, &source->copy.indices, &source->links))
        return true;
    gn_welded_free(&dev->host, &source->copy);
    gn_adjacency_free(&dev->host, &source->links);
    return false;
}

bool gn_fetch_poses(device *dev, outliner *outlines, const poser *poses) {
    const texture *table = &poses->posed;
    if (outlines->pose_serial == poses->serial) return true;
    if (!RESIZE(&dev->host, &outlines->posed, table->width * table->height)) return false;
    gn_draw_into(&dev->gl, table);
    dev->gl.ReadPixels(0, 0, table->width, table->height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                       outlines->posed.items);
    outlines->pose_serial = poses->serial;
    return true;
}

bool gn_outline_caster(device *dev, outliner *outlines, const mesh_pool *meshes, const caster *item,
                       const emitter *shape) {
    silhouette *found = &outlines->found;
    mesh *source = find_mesh(meshes, item->look.mesh);
    found->facing.count = found->edges.count = 0;
    if (!source || !source->vertex_count) return true; // it may have gone since gn_render
    if (!link_mesh(dev, source) || !RESIZE(&dev->host, &found->points, source->copy.vertex_count))
        return false;
    mat4 to_world = gn_caster_to_world(item, dev->host.desc.row_major);
    for (int i = 0; i < found->points.count; i++) {
        const float *position = item->look.pose ? &outlines->posed.items[item->first_posed + i].x
                                                : welded_row(&source->copy, (uint32_t)i);
        found->points.items[i] = v4_xyz(m4_apply(&to_world, v4_from(v3_from(position), 1)));
    }
    found->indices = &source->copy.indices;
    bool solid = !source->form.levels[0].parts[PART_OPEN].index_count &&
                 (!shape->lamp || box3_distance(item->bounds, shape->position) > 0);
    int outside = item->mirrored ? -1 : 1;
    dev->counters.casters_drawn++;
    return gn_find_silhouette(&dev->host, &source->links, emitter_point(shape), solid ? outside : 0,
                              found);
}

void gn_outliner_free(device *dev, outliner *outlines) {
    gn_silhouette_free(&dev->host, &outlines->found);
    gn_release(&dev->host, outlines->posed.items);
    gn_texture_free(&dev->gl, &outlines->table);
    gn_release(&dev->host, outlines->rows.items);
    gn_release(&dev->host, outlines->successors.items);
}
