// Stands in for tools/headless on the web, where GL is linked in and gnomon finds it itself.
#pragma once
#include <GLES3/gl3.h>
#include <stdbool.h>

#define headless_load NULL

void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);

// Four bytes a pixel, through a buffer: Chromium warns of a stall on reading straight into memory.
static inline void read_through_buffer(GLint x, GLint y, GLsizei width, GLsizei height,
                                       GLenum format, GLenum type, void *pixels) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_PACK_BUFFER, 4 * width * height, 0, GL_STREAM_COPY);
    glReadPixels(x, y, width, height, format, type, 0);
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, 4 * width * height, pixels);
    glDeleteBuffers(1, &buffer);
}
#define glReadPixels read_through_buffer
