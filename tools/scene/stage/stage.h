/* What the files that stage a scene share. */
#ifndef SCENE_STAGE_H
#define SCENE_STAGE_H

#include "survey.h"

#define GROUND_REACH 12.0f /* in the model's diagonals: out of the framing's sight */

/* Positions are relative to bounds.min. */
typedef struct stage {
    scene_model *scene;
    const scene_staging *wishes;
    scene_pose *pose; /* of the scene as it came */
    scene_bounds bounds;
    int clip;
    float aspect;
    vec3 size;
    float diagonal;
    float ground_height;
    survey *grid;
    survey_view inside;
    vec3 backward; /* from what the camera looks at, to it */
} stage;

/* A root node whose -Z has that direction. The pointer lasts until another is added. */
scene_node *stage_add_node(stage *s, const char *name, const vec3 place, const vec3 direction);

/* ---- framing.c ---- */

/* Each adds the camera to look through, and sets backward. */
void stage_frame(stage *s);
void stage_look_from_eye(stage *s);
/* The way that the light travels: across the view, so that shadows fall to the right. */
void stage_sun_direction(const stage *s, vec3 direction);
/* Whether the bounds are out of the camera's view both when the clip starts and when it ends. */
bool stage_sees_nothing(stage *s, const scene_posed_camera *camera);

#endif
