#include "gl.h"

#include <glib.h>

bool gl_check(scene_error *error) {
    const GLenum code = glGetError();
    if (code == GL_NO_ERROR) return true;
    if (code == GL_OUT_OF_MEMORY) return scene_fail(error, "the GL driver is out of memory");
    return scene_fail(error, "the GL driver reported error 0x%04X", code);
}

GLuint gl_texture_create(void) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void gl_texture_bind(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void gl_table_upload(GLuint *texture, int unit, gl_table_type type, const void *texels,
                     size_t count) {
    const bool vectors = type == GL_TABLE_VEC4;
    const GLenum format = vectors ? GL_RGBA : GL_RED_INTEGER, scalar = vectors ? GL_FLOAT : GL_INT;
    const int rows = (int)(count / GL_TABLE_WIDTH), rest = (int)(count % GL_TABLE_WIDTH);
    const char *last_row = (const char *)texels + (count - (size_t)rest) * (vectors ? 16 : 4);

    gl_texture_bind(unit, *texture);
    if (!*texture) *texture = gl_texture_create();
    glTexImage2D(GL_TEXTURE_2D, 0, vectors ? GL_RGBA32F : GL_R32I, GL_TABLE_WIDTH, rows + 1, 0,
                 format, scalar, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, GL_TABLE_WIDTH, rows, format, scalar, texels);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, format, scalar, last_row);
}

static GLuint create_framebuffer(const GLuint *colors, int color_count, GLuint depth) {
    GLuint framebuffer = 0;
    GLenum buffers[GL_TARGET_COLORS];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < color_count; i++) {
        buffers[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        glFramebufferTexture2D(GL_FRAMEBUFFER, buffers[i], GL_TEXTURE_2D, colors[i], 0);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    glDrawBuffers(color_count, buffers);
    return framebuffer;
}

static void create_target(gl_target *target, int color_count, bool with_depth) {
    glActiveTexture(GL_TEXTURE0);
    for (int i = 0; i < color_count; i++) {
        target->colors[i] = gl_texture_create();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, target->width, target->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
    }
    if (with_depth) {
        target->depth = gl_texture_create();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, target->width, target->height, 0,
                     GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
        target->colors_only = create_framebuffer(target->colors, color_count, 0);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    target->framebuffer = create_framebuffer(target->colors, color_count, target->depth);
}

void gl_target_bind(gl_target *target, int width, int height, int color_count, bool with_depth) {
    if (target->width != width || target->height != height) {
        gl_target_free(target);
        *target = (gl_target){.width = width, .height = height};
        create_target(target, color_count, with_depth);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
}

void gl_target_free(gl_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteFramebuffers(1, &target->colors_only);
    glDeleteTextures(GL_TARGET_COLORS, target->colors);
    glDeleteTextures(1, &target->depth);
    *target = (gl_target){0};
}

uint8_t *gl_read_picture(int width, int height) {
    const size_t row_bytes = (size_t)width * 4, rows = (size_t)height;
    g_autofree uint8_t *bottom_first = g_malloc0_n(rows, row_bytes);
    uint8_t *rgba = g_malloc_n(rows, row_bytes);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bottom_first);
    for (size_t y = 0; y < rows; y++)
        memcpy(&rgba[y * row_bytes], &bottom_first[(rows - 1 - y) * row_bytes], row_bytes);
    for (size_t alpha = 3; alpha < rows * row_bytes; alpha += 4) rgba[alpha] = UINT8_MAX;
    return rgba;
}

const char *gl_shader_preamble(void) {
    if (!g_str_has_prefix((const char *)glGetString(GL_VERSION), "OpenGL ES"))
        return "#version 330 core\n";
    return "#version 300 es\nprecision highp float;\nprecision highp int;\n"
           "precision highp sampler2D;\nprecision highp isampler2D;\n";
}

static bool attach_shader(GLuint program, GLenum kind, const char *source, scene_error *error) {
    const GLuint shader = glCreateShader(kind);
    GLint compiled = GL_FALSE;
    char log[512] = "";
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ||
           scene_fail(error, "the GL driver refused a shader: %s", g_strdelimit(log, "\n", ' '));
}

static bool link_program(GLuint program, scene_error *error) {
    GLint linked = GL_FALSE;
    char log[512] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || scene_fail(error, "the GL driver could not link a shader: %s",
                                g_strdelimit(log, "\n", ' '));
}

GLuint gl_program_create(const char *vertex, const char *fragment, scene_error *error) {
    const GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, vertex, error) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment, error) && link_program(program, error))
        return program;
    glDeleteProgram(program);
    return 0;
}
