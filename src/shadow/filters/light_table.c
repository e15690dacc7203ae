#include "shadow/filters/light_table.h"

#include "shadow/filters/record.h"
#include <string.h>

// A plane in the world, as one in the space that starts at `anchor`.
static float4 anchored(vec4 plane, vec3 anchor) {
    return f4_from(v4_xyz(plane), plane_at(plane, anchor));
}

static float4 fade_plane(const view *shot, vec3 anchor) {
    double distance = shot->shadow_distance;
    if (distance == HUGE_VAL) return f4(0, 0, 0, 1);
    vec3 end = v3_step(shot->eye.eye, shot->eye.forward, distance);
    return anchored(
        plane_through(end, v3_scale(shot->eye.forward, -1 / ((1 - FADE_START) * distance))),
        anchor);
}

bool gn_upload_light_table(device *dev, view *shot) {
    float4_array *table = &shot->light_rows;
    int light_count = shot->lights.all.count;
    if (!RESIZE(&dev->host, table, GN_HEADER_ROWS + GN_LIGHT_ROWS * light_count)) return false;
    // Shaders measure from the camera, which keeps their floats' precision far from the origin.
    float4 eye = f4_from(v3_sub(shot->eye.eye, shot->origin), light_count);
    vec3 anchor = v3_add(shot->origin, (vec3){eye.x, eye.y, eye.z});
    table->items[0] = eye;
    table->items[1] = fade_plane(shot, anchor);
    mat4 to_world = m4_translation(anchor);
    for (int i = 0; i < light_count; i++) {
        light *source = &shot->lights.all.items[i];
        int first = source->first_row = table->count;
        if (!RESIZE(&dev->host, table, first + source->face_count * GN_FACE_ROWS)) return false;
        float4 *entry = table->items + GN_HEADER_ROWS + GN_LIGHT_ROWS * i;
        entry[0] = f4(first, source->face_count, 0, 0);
        for (int axis = 0; axis < 3; axis++)
            entry[1 + axis] =
                anchored(source->faces[2 * axis % source->face_count].side.to_light.row[3], anchor);
        for (int k = 0; k < source->face_count; k++) {
            face_record record;
            gn_record_face(shot, source, &source->faces[k], &to_world, &record);
            memcpy(table->items + first + k * GN_FACE_ROWS, record.rows, sizeof record.rows);
        }
    }
    return gn_table_upload(&dev->gl, &shot->light_table, table);
}
