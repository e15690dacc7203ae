// The GL functions that gnomon calls, as X(result, name, parameters).
#pragma once

#define COMMON_GL_FUNCTIONS(X)                                                                     \
    X(void, ActiveTexture, (GLenum))                                                               \
    X(void, AttachShader, (GLuint, GLuint))                                                        \
    X(void, BindBuffer, (GLenum, GLuint))                                                          \
    X(void, BindFramebuffer, (GLenum, GLuint))                                                     \
    X(void, BindSampler, (GLuint, GLuint))                                                         \
    X(void, BindTexture, (GLenum, GLuint))                                                         \
    X(void, BindVertexArray, (GLuint))                                                             \
    X(void, BlendEquationSeparate, (GLenum, GLenum))                                               \
    X(void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum))                                   \
    X(void, BlitFramebuffer,                                                                       \
      (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLuint, GLenum))                    \
    X(void, BufferData, (GLenum, GLsizeiptr, const void *, GLenum))                                \
    X(GLenum, CheckFramebufferStatus, (GLenum))                                                    \
    X(void, ClearBufferfv, (GLenum, GLint, const float *))                                         \
    X(void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean))                               \
    X(void, CompileShader, (GLuint))                                                               \
    X(GLuint, CreateProgram, (void))                                                               \
    X(GLuint, CreateShader, (GLenum))                                                              \
    X(void, CullFace, (GLenum))                                                                    \
    X(void, DeleteBuffers, (GLint, const GLuint *))                                                \
    X(void, DeleteFramebuffers, (GLint, const GLuint *))                                           \
    X(void, DeleteProgram, (GLuint))                                                               \
    X(void, DeleteSamplers, (GLint, const GLuint *))                                               \
    X(void, DeleteShader, (GLuint))                                                                \
    X(void, DeleteSync, (GLsync))                                                                  \
    X(void, DeleteTextures, (GLint, const GLuint *))                                               \
    X(void, DeleteVertexArrays, (GLint, const GLuint *))                                           \
    X(void, DepthFunc, (GLenum))                                                                   \
    X(void, DepthMask, (GLboolean))                                                                \
    X(void, Disable, (GLenum))                                                                     \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLint, GLint))                                    \
    X(void, DrawBuffers, (GLint, const GLenum *))                                                  \
    X(void, DrawElementsInstanced, (GLenum, GLint, GLenum, const void *, GLint))                   \
    X(void, Enable, (GLenum))                                                                      \
    X(void, EnableVertexAttribArray, (GLuint))                                                     \
    X(GLsync, FenceSync, (GLenum, GLuint))                                                         \
    X(void, Flush, (void))                                                                         \
    X(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint))                         \
    X(void, FrontFace, (GLenum))                                                                   \
    X(void, GenBuffers, (GLint, GLuint *))                                                         \
    X(void, GenFramebuffers, (GLint, GLuint *))                                                    \
    X(void, GenSamplers, (GLint, GLuint *))                                                        \
    X(void, GenTextures, (GLint, GLuint *))                                                        \
    X(void, GenVertexArrays, (GLint, GLuint *))                                                    \
    X(void, GetBooleanv, (GLenum, GLboolean *))                                                    \
    X(void, GetBufferParameteriv, (GLenum, GLenum, GLint *))                                       \
    X(void, GetFloatv, (GLenum, float *))                                                          \
    X(void, GetFramebufferAttachmentParameteriv, (GLenum, GLenum, GLenum, GLint *))                \
    X(void, GetIntegerv, (GLenum, GLint *))                                                        \
    X(void, GetProgramInfoLog, (GLuint, GLint, GLint *, char *))                                   \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *))                                               \
    X(void, GetSamplerParameterfv, (GLuint, GLenum, float *))                                      \
    X(void, GetShaderInfoLog, (GLuint, GLint, GLint *, char *))                                    \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *))                                                \
    X(const unsigned char *, GetString, (GLenum))                                                  \
    X(const unsigned char *, GetStringi, (GLenum, GLuint))                                         \
    X(void, GetSynciv, (GLsync, GLenum, GLint, GLint *, GLint *))                                  \
    X(GLint, GetUniformLocation, (GLuint, const char *))                                           \
    X(GLboolean, IsEnabled, (GLenum))                                                              \
    X(GLboolean, IsProgram, (GLuint))                                                              \
    X(GLboolean, IsSampler, (GLuint))                                                              \
    X(GLboolean, IsTexture, (GLuint))                                                              \
    X(void, LinkProgram, (GLuint))                                                                 \
    X(void, PixelStorei, (GLenum, GLint))                                                          \
    X(void, PolygonOffset, (float, float))                                                         \
    X(void, ReadBuffer, (GLenum))                                                                  \
    X(void, ReadPixels, (GLint, GLint, GLint, GLint, GLenum, GLenum, void *))                      \
    X(void, SamplerParameterf, (GLuint, GLenum, float))                                            \
    X(void, SamplerParameteri, (GLuint, GLenum, GLint))                                            \
    X(void, Scissor, (GLint, GLint, GLint, GLint))                                                 \
    X(void, ShaderSource, (GLuint, GLint, const char *const *, const GLint *))                     \
    X(void, StencilFuncSeparate, (GLenum, GLenum, GLint, GLuint))                                  \
    X(void, StencilMaskSeparate, (GLenum, GLuint))                                                 \
    X(void, StencilOpSeparate, (GLenum, GLenum, GLenum, GLenum))                                   \
    X(void, TexImage2D, (GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *)) \
    X(void, TexParameteri, (GLenum, GLenum, GLint))                                                \
    X(void, TexSubImage2D,                                                                         \
      (GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *))                   \
    X(void, Uniform1i, (GLint, GLint))                                                             \
    X(void, Uniform4fv, (GLint, GLint, const float *))                                             \
    X(void, UseProgram, (GLuint))                                                                  \
    X(void, VertexAttribDivisor, (GLuint, GLuint))                                                 \
    X(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLint, const void *))          \
    X(void, Viewport, (GLint, GLint, GLint, GLint))

#define DESKTOP_GL_FUNCTIONS(X)                                                                    \
    X(void, DepthRange, (double, double))                                                          \
    X(void, PolygonMode, (GLenum, GLenum))                                                         \
    X(void, ProvokingVertex, (GLenum))

// A context has all of one of these lists or none, perhaps under an extension's suffix.
#define INDEXED_GL_FUNCTIONS(X)                                                                    \
    X(void, ColorMaski, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean))                      \
    X(void, Disablei, (GLenum, GLuint))                                                            \
    X(void, Enablei, (GLenum, GLuint))
#define INDEXED_BLEND_GL_FUNCTIONS(X)                                                              \
    X(void, BlendEquationSeparatei, (GLuint, GLenum, GLenum))                                      \
    X(void, BlendFuncSeparatei, (GLuint, GLenum, GLenum, GLenum, GLenum))
#define CLIP_GL_FUNCTIONS(X) X(void, ClipControl, (GLenum, GLenum))

#define ES_GL_FUNCTIONS(X) X(void, DepthRangef, (float, float))

// WebGL cannot map a buffer, and ES can do nothing else.
#ifdef __EMSCRIPTEN__
#define READ_BACK_GL_FUNCTIONS(X)                                                                  \
    X(void, GetBufferSubData, (GLenum, GLsizeiptr, GLsizeiptr, void *))
#else
#define READ_BACK_GL_FUNCTIONS(X)                                                                  \
    X(void *, MapBufferRange, (GLenum, GLsizeiptr, GLsizeiptr, GLuint))                            \
    X(GLboolean, UnmapBuffer, (GLenum))
#endif
