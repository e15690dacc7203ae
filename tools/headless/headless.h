// An OpenGL context that needs no window and no display: on the GPU where there is one, else on
// llvmpipe. It has no default framebuffer. This header also declares GL's functions, which serve
// both APIs.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stdbool.h>

typedef enum headless_api { HEADLESS_GL, HEADLESS_GLES } headless_api; // 3.3 core, or ES 3.0

typedef struct headless {
    void *display, *context;
    headless_api api;
} headless;

// Makes a context and makes it current. Returns NULL, or what went wrong.
// LIBGL_ALWAYS_SOFTWARE=1 passes over the GPUs.
const char *headless_open(headless *gl, headless_api api);
// For a process with several contexts.
bool headless_make_current(const headless *gl);
void headless_close(headless *gl);

// Suits gn_desc.load.
void (*headless_load(const char *name))(void);
