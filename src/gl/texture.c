#include "gl/texture.h"

#include "gl/state.h"
#include <string.h>

static const struct {
    GLint internal;
    GLenum layout, type, attachment;
    size_t bytes;
} texel_formats[] = {
    [TEXELS_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0, 4},
    [TEXELS_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_NONE, 16},
    [TEXELS_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GL_COLOR_ATTACHMENT0, 16},
    [TEXELS_DEPTH16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
                        GL_DEPTH_ATTACHMENT, 2},
    [TEXELS_DEPTH24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                        GL_DEPTH_ATTACHMENT, 4},
    [TEXELS_DEPTH32] = {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                        GL_DEPTH_ATTACHMENT, 4},
    [TEXELS_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, GL_DEPTH_ATTACHMENT,
                         4},
    [TEXELS_DEPTH24_STENCIL8] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                                 GL_DEPTH_STENCIL_ATTACHMENT, 4},
    [TEXELS_DEPTH32F_STENCIL8] = {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                  GL_FLOAT_32_UNSIGNED_INT_24_8_REV, GL_DEPTH_STENCIL_ATTACHMENT,
                                  8},
};

void gn_bind_texture(const gl_api *gl, gl_unit unit, GLuint name) {
    gl->ActiveTexture(GL_TEXTURE0 + gl_unit_number(gl, unit));
    gl->BindTexture(GL_TEXTURE_2D, name);
}

// An incomplete framebuffer is also how a failed allocation shows, without taking the host's
// pending error from glGetError.
static bool attach_to_framebuffer(const gl_api *gl, texture *image) {
    GLenum attachment = texel_formats[image->format].attachment;
    if (attachment == GL_NONE) return true;
    gl->DeleteFramebuffers(1, &image->framebuffer);
    gl->GenFramebuffers(1, &image->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, image->name, 0);
    GLenum buffer = attachment == GL_COLOR_ATTACHMENT0 ? attachment : GL_NONE;
    gl->DrawBuffers(1, &buffer);
    gl->ReadBuffer(buffer);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool gn_texture_resize(const gl_api *gl, texture *image, texel_format format, int width,
                       int height) {
    if (image->width == width && image->height == height && image->format == format) return true;
    if (int_max(width, height) > gl->max_texture_size)
        return FAIL(gl->host, GN_UNSUPPORTED, "a %d x %d texture is needed; GL's limit is %d",
                    width, height, gl->max_texture_size);
    if (!image->name) gl->GenTextures(1, &image->name);
    gn_bind_texture(gl, UNIT_INPUT, image->name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, texel_formats[format].internal, width, height, 0,
                   texel_formats[format].layout, texel_formats[format].type, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    *image = (texture){image->name, image->framebuffer, format, width, height};
    if (attach_to_framebuffer(gl, image)) return true;
    image->width = image->height = 0;
    return FAIL(gl->host, GN_GL_FAILED,
                "GL could not make a %d x %d target: it is out of memory, or the context is lost",
                width, height);
}

bool gn_texture_reserve(const gl_api *gl, texture *image, texel_format format, int width,
                        int height) {
    return gn_texture_resize(gl, image, format, int_max(width, image->width),
                             int_max(height, image->height));
}

void gn_texture_free(const gl_api *gl, texture *image) {
    if (!image->name) return;
    gl->DeleteFramebuffers(1, &image->framebuffer);
    gl->DeleteTextures(1, &image->name);
    *image = (texture){0};
}

size_t gn_texture_bytes(const texture *image) {
    return (size_t)image->width * (size_t)image->height * texel_formats[image->format].bytes;
}

void gn_draw_into(const gl_api *gl, const texture *image) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    gl->Viewport(0, 0, image->width, image->height);
}

void gn_clear_to(const gl_api *gl, const texture *image, float value) {
    gn_draw_into(gl, image);
    gl->ClearBufferfv(GL_COLOR, 0, (float[4]){value, value, value, value});
}

bool gn_table_upload(const gl_api *gl, texture *table, const float4_array *rows) {
    int whole = rows->count / GN_TABLE_WIDTH, rest = rows->count % GN_TABLE_WIDTH;
    if (!gn_texture_reserve(gl, table, TEXELS_RGBA32F, GN_TABLE_WIDTH, whole + 1)) return false;
    gn_bind_texture(gl, UNIT_INPUT, table->name);
    if (whole)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, GN_TABLE_WIDTH, whole, GL_RGBA, GL_FLOAT,
                          rows->items);
    if (rest)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, whole, rest, 1, GL_RGBA, GL_FLOAT,
                          rows->items + whole * GN_TABLE_WIDTH);
    return true;
}

bool gn_read_buffer(const gl_api *gl, GLenum target, void *out, size_t bytes) {
#ifdef __EMSCRIPTEN__
    gl->GetBufferSubData(target, 0, (GLsizeiptr)bytes, out);
    return true;
#else
    const void *mapped = gl->MapBufferRange(target, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    if (!mapped) return false;
    memcpy(out, mapped, bytes);
    return gl->UnmapBuffer(target);
#endif
}
