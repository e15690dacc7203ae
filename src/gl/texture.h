// Textures, the framebuffers that draw into them, and tables of numbers for shaders to read.
#pragma once
#include "base/maths.h"
#include "gl/api.h"
#include "gl/table.glsl"

typedef enum texel_format {
    TEXELS_RGBA8,
    TEXELS_RGBA32F,  // only ever read: ES 3.0 cannot draw into floats
    TEXELS_RGBA32UI, // so the bits of floats are drawn into this
    TEXELS_DEPTH16,
    TEXELS_DEPTH24,
    TEXELS_DEPTH32,
    TEXELS_DEPTH32F,
    TEXELS_DEPTH24_STENCIL8,
    TEXELS_DEPTH32F_STENCIL8
} texel_format;

// A zeroed one is empty. Its name stays the same through resizes. Reads are nearest and clamped.
typedef struct texture {
    GLuint name, framebuffer;
    texel_format format;
    int width, height;
} texture;

// Does nothing if it is so already; otherwise the contents are lost. It may rebind UNIT_INPUT
// and the framebuffer.
bool gn_texture_resize(const gl_api *gl, texture *image, texel_format format, int width,
                       int height);
// Makes it at least so big.
bool gn_texture_reserve(const gl_api *gl, texture *image, texel_format format, int width,
                        int height);
void gn_texture_free(const gl_api *gl, texture *image);
size_t gn_texture_bytes(const texture *image);

void gn_bind_texture(const gl_api *gl, gl_unit unit, GLuint name);
// Binds its framebuffer, with all of it as the viewport.
void gn_draw_into(const gl_api *gl, const texture *image);

// The same, and sets every channel of a colour texture.
void gn_clear_to(const gl_api *gl, const texture *image, float value);

// A table is an array of vec4 in a texture, GN_TABLE_WIDTH to a row.
typedef ARRAY(float4) float4_array;
bool gn_table_upload(const gl_api *gl, texture *table, const float4_array *rows);

// Copies the start of the buffer that is bound to a target.
bool gn_read_buffer(const gl_api *gl, GLenum target, void *out, size_t bytes);
