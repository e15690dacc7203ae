/* Lets a child process build a scene for its parent, in memory that they share. */
#ifndef SCENE_HANDOVER_H
#define SCENE_HANDOVER_H

#include "scene.h"

/* Before the fork: from now on, scene_alloc takes from a shared mapping of that many bytes, which
 * cost nothing until they are used. Sets errno on failure. */
bool scene_share_memory(scene_model *scene, size_t size);
/* In the child: copies the scene's own arrays into the mapping. */
void scene_hand_over(scene_model *scene);
/* In the parent, once the child has handed over: becomes that scene, and an ordinary one again. */
void scene_take_over(scene_model *scene);

#endif
