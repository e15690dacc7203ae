#include "shadow/forward/forward.h"

#include "shadow/filters/record.h"
#include <string.h>

// A plane in the world, as one in the host's space.
static float4 host_plane(const view *shot, vec4 plane) {
    return f4_from(v4_xyz(plane), plane_at(plane, shot->origin));
}

static float4 fade_plane(const view *shot) {
    double distance = shot->shadow_distance;
    if (distance == HUGE_VAL) return f4(0, 0, 0, 1);
    vec3 end = v3_step(shot->eye.eye, shot->eye.forward, distance);
    return host_plane(
        shot, plane_through(end, v3_scale(shot->eye.forward, -1 / ((1 - FADE_START) * distance))));
}

bool gn_upload_light_table(device *dev, view *shot) {
    float4_array *table = &shot->light_rows;
    int light_count = shot->lights.all.count;
    if (!RESIZE(&dev->host, table, GN_HEADER_ROWS + GN_LIGHT_ROWS * light_count)) return false;
    table->items[0] = f4(light_count, 0, 0, 0);
    table->items[1] = fade_plane(shot);
    mat4 to_world = m4_translation(shot->origin);
    for (int i = 0; i < light_count; i++) {
        light *source = &shot->lights.all.items[i];
        int first = source->first_row = table->count;
        if (!RESIZE(&dev->host, table, first + source->face_count * GN_FACE_ROWS)) return false;
        float4 *entry = table->items + GN_HEADER_ROWS + GN_LIGHT_ROWS * i;
        entry[0] = f4(first, source->face_count, 0, 0);
        for (int axis = 0; axis < 3; axis++)
            entry[1 + axis] =
                host_plane(shot, source->faces[2 * axis % source->face_count].side.to_light.row[3]);
        for (int k = 0; k < source->face_count; k++) {
            face_record record;
            gn_record_face(shot, source, &source->faces[k], &to_world, &record);
            memcpy(table->items + first + k * GN_FACE_ROWS, record.rows, sizeof record.rows);
        }
    }
    return gn_table_upload(&dev->gl, &shot->light_table, table);
}
