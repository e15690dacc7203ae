// Draws the batches with their materials.
#include "internal.h"

static const float SOLID_ALPHA = 0.9f; // from here up, a blended surface hides what is behind it

static unsigned light_features(const light_set *lights) {
    return (lights->has_sun ? WITH_SUN : 0) | (lights->direct_lamps > 0 ? WITH_LAMP : 0) |
           (lights->direct_lamps > 1 ? WITH_SECOND_LAMP : 0) | (lights->gridded ? WITH_GRID : 0);
}

// Returns the feature if there is a texture.
static unsigned bind_map(int unit, GLuint texture, unsigned feature) {
    if (texture) gl_texture_bind(unit, texture);
    return texture ? feature : 0;
}

static unsigned bind_colors(renderer *r, const scene_material *material) {
    const GLuint color = materials_color_texture(&r->materials, &material->color_texture);
    const GLuint emissive = materials_color_texture(&r->materials, &material->emissive_texture);
    return bind_map(UNIT_COLOR, color, WITH_COLOR_MAP) |
           bind_map(UNIT_EMISSIVE, emissive, WITH_EMISSIVE_MAP);
}

// The alpha under which this shader leaves a hole.
static float cutoff_for(const scene_material *material, shader kind) {
    if (kind == SHADER_LIT) return 0; // the depth pass has made the holes
    if (material->alpha_mode == SCENE_MASK) return material->alpha_cutoff;
    return material->alpha_mode == SCENE_BLEND && kind < SHADER_LIT ? SOLID_ALPHA : 0;
}

static void draw_batch(renderer *r, const batch *b, shader kind, unsigned features) {
    const scene_primitive *primitive = &r->scene->primitives[b->instance->primitive];
    const scene_material *m = &r->scene->materials[primitive->material];
    const gpu_mesh *mesh = &r->meshes[b->instance->primitive];
    const float cutoff = cutoff_for(m, kind);
    const GLuint alpha = cutoff > 0 ? materials_alpha_texture(&r->materials, &m->color_texture) : 0;

    if (kind != SHADER_DEPTH) features |= light_features(&r->lights);
    if (kind != SHADER_DEPTH && !primitive->normals) features |= WITH_FLAT_FACES;
    if (kind >= SHADER_METER) features |= bind_colors(r, m);
    if (b->instance->bones && primitive->joints) features |= WITH_SKIN;
    if (cutoff > 0) features |= WITH_HOLES | bind_map(UNIT_ALPHA, alpha, WITH_COLOR_MAP);
    features |= bind_map(UNIT_MORPHS, mesh->morphs, WITH_MORPHS);
    const program *used = programs_use(r, kind, features);
    if (!used) return;

    const vec4 values[] = {
        {m->color[0], m->color[1], m->color[2], m->color[3]},
        {m->emissive[0], m->emissive[1], m->emissive[2], cutoff},
        {m->roughness, m->metallic, m->transmission, m->alpha_mode == SCENE_BLEND ? 1.0f : 0.0f}};
    glUniform4fv(used->material, G_N_ELEMENTS(values), values[0]);
    (m->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
    // GL may forget these after a draw that had arrays for them.
    if (!primitive->colors) glVertexAttrib4f(ATTRIBUTE_COLOR, 1, 1, 1, 1);
    if (!primitive->uvs) glVertexAttrib2f(ATTRIBUTE_UV, 0, 0);
    batches_draw(&r->batches, b, mesh, primitive->index_count);
    r->counts.draws++;
    r->counts.triangles += (int64_t)b->count * primitive->index_count / 3;
}

void draw_solids(renderer *r, shader kind, unsigned features) {
    for (guint i = 0; i < r->batches.solid->len; i++)
        draw_batch(r, &g_array_index(r->batches.solid, batch, i), kind, features);
}

// A pane first filters what is behind it, then adds its own light.
void draw_glass(renderer *r) {
    glEnable(GL_BLEND);
    for (guint i = 0; i < r->batches.clear->len; i++) {
        const batch *pane = &g_array_index(r->batches.clear, batch, i);
        glBlendFunc(GL_ZERO, GL_SRC_COLOR);
        draw_batch(r, pane, SHADER_GLASS_FILTER, 0);
        glBlendFunc(GL_ONE, GL_ONE);
        draw_batch(r, pane, SHADER_GLASS_GLOW, WITH_GN_SHADOW);
    }
    glDisable(GL_BLEND);
}

void draw_screen(renderer *r, shader kind) {
    if (!programs_use(r, kind, r->lights.has_sun ? WITH_SUN : 0)) return;
    glDisable(GL_CULL_FACE);
    glBindVertexArray(r->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    r->counts.draws++;
}
