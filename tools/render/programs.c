// Puts shaders together from the .glsl files, and keeps the programs.
#include "internal.h"
#include "render_glsl.h"

enum { MAX_PARTS = 5 };

static const struct recipe {
    bool fills_screen;
    const char *parts[MAX_PARTS]; // of the fragment shader
} recipes[] = {
    [SHADER_DEPTH] = {false, {glsl_depth_frag}},
    [SHADER_LAMBERT] = {false, {glsl_lights, glsl_lambert_frag}},
    [SHADER_RATIO] = {false, {glsl_lights, glsl_ratio_frag}},
    [SHADER_METER] = {false, {glsl_lights, glsl_material, glsl_meter_frag}},
    [SHADER_GBUFFER] = {false, {glsl_look, glsl_material, glsl_gbuffer_frag}},
    [SHADER_LIT] = {false, {glsl_lights, glsl_look, glsl_material, glsl_shading, glsl_lit_frag}},
    [SHADER_GLASS_FILTER] = {false, {glsl_look, glsl_material, glsl_glass_filter_frag}},
    [SHADER_GLASS_GLOW] = {false,
                           {glsl_lights, glsl_look, glsl_material, glsl_shading,
                            glsl_glass_glow_frag}},
    [SHADER_SKY] = {true, {glsl_look, glsl_sky_frag}},
    [SHADER_RESOLVE] = {true, {glsl_resolve_frag}}};

static const char *const feature_names[FEATURE_COUNT] = {
    "FLAT_FACES", "SKIN", "MORPHS", "HOLES", "COLOR_MAP",   "EMISSIVE_MAP",
    "GN_SHADOW",  "MASK", "SUN",    "LAMP",  "SECOND_LAMP", "GRID"};

static const char *const sampler_names[UNIT_COUNT] = {
    "u_color_map", "u_emissive_map", "u_alpha_map", "u_mask",
    "u_poses",     "u_morphs",       "u_lights",    "u_grid"};

static GString *begin_source(unsigned features) {
    GString *source = g_string_new(gl_shader_preamble());
    for (unsigned i = 0; i < FEATURE_COUNT; i++)
        g_string_append_printf(source, "#define WITH_%s %u\n", feature_names[i], features >> i & 1);
    g_string_append_printf(source, "#define TABLE_WIDTH %du\n", GL_TABLE_WIDTH);
    return g_string_append(source, glsl_frame);
}

static GLuint compile(renderer *r, const struct recipe *recipe, unsigned features) {
    g_autoptr(GString) vertex = begin_source(features);
    g_autoptr(GString) fragment = begin_source(features);
    g_string_append(vertex, recipe->fills_screen ? glsl_screen_vert : glsl_surface_vert);
    if (!recipe->fills_screen) g_string_append(fragment, glsl_surface);
    for (int i = 0; i < MAX_PARTS && recipe->parts[i]; i++)
        g_string_append(fragment, recipe->parts[i]);

    const bool shadowed = features & WITH_GN_SHADOW;
    const char *source = shadowed ? gn_glsl(r->gn, fragment->str) : fragment->str;
    const GLuint name = source ? gl_program_create(vertex->str, source, &r->error) : 0;
    renderer_expect(r, name && (!shadowed || gn_attach(r->gn, name) == GN_OK));
    return name;
}

static program *create(renderer *r, shader kind, unsigned features) {
    const GLuint name = compile(r, &recipes[kind], features);
    if (!name) return NULL;
    glUseProgram(name);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(name, sampler_names[unit]), unit);
    program *made = g_new(program, 1);
    *made = (program){name, glGetUniformLocation(name, "u_material")};
    return made;
}

const program *programs_use(renderer *r, shader kind, unsigned features) {
    if (r->failed) return NULL;
    void *key = GUINT_TO_POINTER((unsigned)kind << FEATURE_COUNT | features);
    program *found = g_hash_table_lookup(r->programs, key);
    if (!found) {
        found = create(r, kind, features);
        if (!found) return NULL;
        g_hash_table_insert(r->programs, key, found);
    }
    glUseProgram(found->name);
    return found;
}

void program_free(void *made) {
    glDeleteProgram(((program *)made)->name);
    g_free(made);
}
