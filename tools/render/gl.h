// Small helpers over GL that the renderer and the viewer share.
#pragma once

#include "headless.h"
#include "scene/scene.h"

enum { GL_TABLE_WIDTH = 2048, GL_TARGET_COLORS = 3 };

// RGBA8 colours, and perhaps a 24-bit depth, all textures.
typedef struct gl_target {
    GLuint framebuffer;
    GLuint colors_only; // a framebuffer to draw into while the depth is being read
    GLuint colors[GL_TARGET_COLORS], depth;
    int width, height;
} gl_target;

// Binds a target for drawing, with its viewport. It is made anew if its size differs.
void gl_target_bind(gl_target *target, int width, int height, int color_count, bool with_depth);
void gl_target_free(gl_target *target);
// Opaque RGBA from the read framebuffer, top row first. Free it with g_free.
uint8_t *gl_read_picture(int width, int height);

// An unfiltered texture, left bound to the active unit.
GLuint gl_texture_create(void);
void gl_texture_bind(int unit, GLuint texture);

// A table is a long array in a texture, in rows of GL_TABLE_WIDTH texels. It is left bound.
typedef enum gl_table_type { GL_TABLE_VEC4, GL_TABLE_INT } gl_table_type;
void gl_table_upload(GLuint *texture, int unit, gl_table_type type, const void *texels,
                     size_t count);

// The first lines of a shader for the current context's API.
const char *gl_shader_preamble(void);
// Returns 0 on failure.
GLuint gl_program_create(const char *vertex, const char *fragment, scene_error *error);

// Fails if GL has reported an error since the last check.
bool gl_check(scene_error *error);
