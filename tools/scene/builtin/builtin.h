/* The built-in scene: a roofless chapel and its yard, made wholly in code.
 *
 * Cameras: "yard" (the default) and "nave". Lights: "sun" and "lantern".
 * Clips: "play" (2 s; the camera, the pilgrim and the bell move), "sweep" (the lights move too)
 * and "stroll" (a seamless loop under a still camera).
 */
#ifndef SCENE_BUILTIN_H
#define SCENE_BUILTIN_H

#include "scene/scene.h"

/* The same on every call. Stage and free it like a loaded scene. */
scene_model *scene_builtin(void);

#endif
