// The host's depth, from wherever it keeps it, ready for surface.glsl.
#pragma once
#include "geometry/camera.h"
#include "shadow/device.h"

// The shader pieces that read it, for the files that include shaders.h.
#define SURFACE_PIECES GLSL_constants, GLSL_depth, GLSL_quad, GLSL_surface

typedef struct depth_source {
    GLuint name;
    rect viewport;
    unsigned options;
    float4 nearness, limits; // the uniforms of those names
} depth_source;

typedef struct depth_reader {
    texture copy;     // of the framebuffer's depth
    GLuint sampler;   // overrides the filter and comparison of the host's texture
    GLuint inspector; // a framebuffer, through which to learn that texture's format
} depth_reader;

// Window depth in a texture. Nothing is shaded farther than `distance` along the view axis.
depth_source gn_window_depth(GLuint name, texel_format format, rect viewport, bool reversed,
                             const camera *eye, double distance);
bool gn_find_depth(device *dev, depth_reader *reader, const gn_screen *screen, GLuint framebuffer,
                   rect viewport, bool reversed, const camera *eye, double distance,
                   depth_source *out);
// Whether a texture is attached to it. No shader may read that while it draws there.
bool gn_framebuffer_holds(const gl_api *gl, GLuint framebuffer, GLuint name);
// For the program in use.
void gn_use_depth(device *dev, const depth_reader *reader, const depth_source *source);
void gn_depth_reader_free(device *dev, depth_reader *reader);
