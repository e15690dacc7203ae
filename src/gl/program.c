#include "gl/program.h"

#include <stdio.h>

void gn_assign_units(const gl_api *gl, GLuint name, int unit_count) {
    static const char samplers[UNIT_COUNT][20] = {
        "gn_maps",   "gn_layer_depths", "gn_layer_colours", "gn_lights",
        "gn_source", "gn_tiles",        "gn_input"};
    gl->UseProgram(name);
    for (int unit = 0; unit < unit_count; unit++)
        gl->Uniform1i(gl->GetUniformLocation(name, samplers[unit]),
                      (GLint)gl_unit_number(gl, (gl_unit)unit));
}

static bool attach_stage(const gl_api *gl, const program *made, GLenum stage,
                         const char *const *pieces) {
    char preamble[128];
    snprintf(preamble, sizeof preamble,
             "#version %s\nprecision highp float;\nprecision highp int;\n#define GN_OPTIONS %u\n",
             gl->es ? "300 es" : "330 core", made->options);
    const char *texts[MAX_SHADER_PIECES + 1] = {preamble};
    int count = 1;
    for (; count <= MAX_SHADER_PIECES && pieces[count - 1]; count++)
        texts[count] = pieces[count - 1];
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, texts, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[400] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        gl->AttachShader(made->name, shader);
    else
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->DeleteShader(shader);
    return compiled || FAIL(gl->host, GN_GL_FAILED, "the %s shader did not compile: %s",
                            made->source->name, log[0] ? log : "the context may be lost");
}

static bool link_program(const gl_api *gl, const program *made) {
    if (!attach_stage(gl, made, GL_VERTEX_SHADER, made->source->vertex) ||
        !attach_stage(gl, made, GL_FRAGMENT_SHADER, made->source->fragment))
        return false;
    gl->LinkProgram(made->name);
    GLint linked = 0;
    gl->GetProgramiv(made->name, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[400] = "";
    gl->GetProgramInfoLog(made->name, sizeof log, NULL, log);
    return FAIL(gl->host, GN_GL_FAILED, "the %s shader did not link: %s", made->source->name, log);
}

bool gn_use_program(const gl_api *gl, program_cache *cache, const program_source *source,
                    unsigned options) {
    for (cache->current = 0; cache->current < cache->programs.count; cache->current++) {
        const program *known = &cache->programs.items[cache->current];
        if (known->source != source || known->options != options) continue;
        gl->UseProgram(known->name);
        return true;
    }
    // If the host has deleted the program in use, NVIDIA's driver gives its name to the next one
    // made, and then confuses the two.
    gl->UseProgram(0);
    program made = {.source = source, .options = options, .name = gl->CreateProgram()};
    if (!link_program(gl, &made) || !APPEND(gl->host, &cache->programs, made)) {
        gl->DeleteProgram(made.name);
        return false;
    }
    gn_assign_units(gl, made.name, UNIT_COUNT);
    return true;
}

static GLint uniform_location(const gl_api *gl, program *owner, const char *name) {
    for (int i = 0; i < owner->uniform_count; i++)
        if (owner->uniforms[i].name == name) return owner->uniforms[i].location;
    GLint location = gl->GetUniformLocation(owner->name, name);
    if (owner->uniform_count < MAX_UNIFORMS) {
        owner->uniforms[owner->uniform_count].name = name;
        owner->uniforms[owner->uniform_count++].location = location;
    }
    return location;
}

void gn_set_uniform(const gl_api *gl, program_cache *cache, const char *name, const float4 *values,
                    int count) {
    GLint location = uniform_location(gl, &cache->programs.items[cache->current], name);
    if (location >= 0) gl->Uniform4fv(location, count, &values->x);
}

void gn_programs_free(const gl_api *gl, program_cache *cache) {
    for (int i = 0; i < cache->programs.count; i++)
        gl->DeleteProgram(cache->programs.items[i].name);
    gn_release(gl->host, cache->programs.items);
}
