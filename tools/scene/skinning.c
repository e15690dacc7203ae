/* Reduces any number of joints on a vertex to the four that the GPU takes. */
#include "reader.h"

void reader_add_influence(scene_reader *reader, scene_primitive *primitive, size_t vertex,
                          int joint, float weight) {
    if (!(weight > 0)) return;
    uint16_t *joints = primitive->joints + 4 * vertex;
    float *weights = primitive->weights + 4 * vertex;
    if (weights[3] > 0) {
        reader_warn(reader, "some vertices have more than four joints; the strongest are used");
        if (weight <= weights[3]) return;
    }
    int slot = 3;
    for (; slot > 0 && weights[slot - 1] < weight; slot--) {
        weights[slot] = weights[slot - 1];
        joints[slot] = joints[slot - 1];
    }
    weights[slot] = weight;
    joints[slot] = (uint16_t)joint;
}

void reader_finish_influences(scene_primitive *primitive, int spare_joint) {
    for (size_t v = 0; v < (size_t)primitive->vertex_count; v++) {
        float *weights = primitive->weights + 4 * v;
        if (weights[0] == 0) {
            primitive->joints[4 * v] = (uint16_t)spare_joint;
            weights[0] = 1;
        }
        double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
        for (int i = 0; i < 4; i++) weights[i] = (float)(weights[i] / sum);
    }
}
