/* What the files that pose a scene share. */
#ifndef SCENE_POSE_STATE_H
#define SCENE_POSE_STATE_H

#include "affine.h"

struct scene_pose_state {
    int *order;         /* the nodes, parents first */
    scene_node *nodes;  /* as the clip has them; each with morphs has weights of its own */
    affine *worlds;     /* of each node, in the true world */
    float **skin_bones; /* of each skin, relative to where its first joint is */
    double home[3];     /* the origin when the caller names none */
};

/* Writes the channel's value at that time into its node. */
void scene_channel_apply(const scene_channel *channel, double seconds, int morph_count,
                         scene_node *node);
/* scene_instance.world in the true world. */
affine scene_instance_world(const scene_pose *pose, const scene_instance *instance);

static inline int scene_node_morph_count(const scene_model *scene, int node) {
    int mesh = scene->nodes[node].mesh;
    return mesh == SCENE_NONE ? 0 : scene->meshes[mesh].morph_count;
}

#endif
