// Shader programs, each variant compiled when it is first needed.
#pragma once
#include "base/maths.h"
#include "gl/api.h"

enum { MAX_SHADER_PIECES = 20, MAX_UNIFORMS = 12 };

// Each stage is its pieces in order, after a preamble that defines GN_OPTIONS.
typedef struct program_source {
    const char *name;
    const char *vertex[MAX_SHADER_PIECES], *fragment[MAX_SHADER_PIECES];
} program_source;

typedef struct program {
    const program_source *source;
    unsigned options;
    GLuint name;
    int uniform_count;
    struct {
        const char *name;
        GLint location;
    } uniforms[MAX_UNIFORMS];
} program;

typedef struct program_cache {
    ARRAY(program) programs;
    int current; // index of the program in use
} program_cache;

bool gn_use_program(const gl_api *gl, program_cache *cache, const program_source *source,
                    unsigned options);
// Sets a vec4, or an array of them, of the program in use. `name` must be a string literal.
void gn_set_uniform(const gl_api *gl, program_cache *cache, const char *name, const float4 *values,
                    int count);
// Uses a program and points its samplers, which are named after the units, at the first few.
void gn_assign_units(const gl_api *gl, GLuint name, int unit_count);
void gn_programs_free(const gl_api *gl, program_cache *cache);
