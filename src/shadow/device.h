// What every stage needs in order to draw: GL, the programs, and the counters.
#pragma once
#include "gl/program.h"
#include "gl/state.h"
#include "gl/texture.h"
#include "shadow/constants.glsl"

typedef struct device {
    gn_host host;
    gl_api gl;
    program_cache programs;
    GLuint no_vertices;   // a vertex array, for shaders that make their own
    GLuint point_indices; // its element buffer
    gn_info counters;
} device;

static inline bool use_program(device *dev, const program_source *source, unsigned options) {
    return gn_use_program(&dev->gl, &dev->programs, source, options);
}

static inline void set_uniforms(device *dev, const char *name, const float4 *values, int count) {
    gn_set_uniform(&dev->gl, &dev->programs, name, values, count);
}

static inline void set_uniform(device *dev, const char *name, float4 value) {
    set_uniforms(dev, name, &value, 1);
}

static inline float4 f4_from_rect(rect area) {
    return f4(area.x, area.y, area.width, area.height);
}

static inline void draw_without_vertices(device *dev, GLenum mode, int count, int instances) {
    dev->gl.BindVertexArray(dev->no_vertices);
    dev->gl.DrawArraysInstanced(mode, 0, count, instances);
    dev->counters.draws++;
}

// Runs the program, whose vertex shader is cover.vert.glsl, on all of the viewport.
static inline void cover_viewport(device *dev) {
    draw_without_vertices(dev, GL_TRIANGLES, 3, 1);
}

// The same, on part of the bound framebuffer.
static inline void cover(device *dev, rect area) {
    gl_set_viewport(&dev->gl, area);
    cover_viewport(dev);
}

// llvmpipe fills nothing until it is flushed, and does all its vertex work on the calling thread.
// This lets its other threads fill what has been drawn, while that one goes on.
static inline void start_filling(const device *dev) {
    if (dev->gl.llvmpipe) dev->gl.Flush();
}

static inline void stage_done(const device *dev, const char *stage) {
    if (dev->host.desc.stage_done) dev->host.desc.stage_done(dev->host.desc.user, stage);
}
