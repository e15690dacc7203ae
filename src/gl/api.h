// One GL context's functions. No system GL header is needed, and no symbol can clash with the
// host's own loader.
#pragma once
#include "base/host.h"
#include "gl/constants.h"
#include "gl/functions.h"

typedef unsigned int GLenum, GLuint;
typedef int GLint;
typedef unsigned char GLboolean;
typedef ptrdiff_t GLsizeiptr;
typedef void *GLsync;

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration
#define GL_MEMBER(result, name, parameters) result(GL_CALL *name) parameters;

// Features with state that only some contexts have.
enum {
    HAS_DESKTOP = 1,
    HAS_FIXED_FUNCTION = 2, // the compatibility profile
    HAS_DEPTH_CLAMP = 4,
    HAS_CLIP_DISTANCES = 8,
    HAS_SAMPLE_MASK = 16
};

typedef struct gl_api {
    COMMON_GL_FUNCTIONS(GL_MEMBER)
    READ_BACK_GL_FUNCTIONS(GL_MEMBER)
    DESKTOP_GL_FUNCTIONS(GL_MEMBER)
    ES_GL_FUNCTIONS(GL_MEMBER)
    // NULL where the context has none.
    INDEXED_GL_FUNCTIONS(GL_MEMBER)
    INDEXED_BLEND_GL_FUNCTIONS(GL_MEMBER)
    CLIP_GL_FUNCTIONS(GL_MEMBER)

    gn_host *host;
    void *library; // the system's GL, if gnomon looked it up itself
    bool es, llvmpipe;
    unsigned features;
    GLuint badge; // a sampler, by which this GL context is known from any other
    int max_texture_size;
    int first_unit, first_scratch_unit;
} gl_api;

// Texture units. The first four are gnomon's for good; the rest are borrowed and given back.
typedef enum gl_unit {
    UNIT_MAPS,
    UNIT_LAYER_DEPTHS,
    UNIT_LAYER_COLOURS,
    UNIT_LIGHTS,
    UNIT_SOURCE, // the host's depth, or a caster's texture
    UNIT_TILES,
    UNIT_INPUT,
    UNIT_COUNT,
    KEPT_UNITS = UNIT_SOURCE
} gl_unit;

static inline GLuint gl_unit_number(const gl_api *gl, gl_unit unit) {
    return (GLuint)(unit < KEPT_UNITS ? gl->first_unit + (int)unit
                                      : gl->first_scratch_unit + (int)unit - KEPT_UNITS);
}

static inline GLint gl_integer(const gl_api *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

bool gn_gl_load(gl_api *gl, gn_host *host);
// False, after reporting it, if the GL context is lost or another is current.
bool gn_gl_is_current(const gl_api *gl);
// Unless the GL context is current, deleting objects does nothing from here on: in another
// context their names may be the host's.
void gn_gl_guard_deletion(gl_api *gl);
void gn_gl_unload(gl_api *gl);
