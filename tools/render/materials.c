// Materials' textures, and what each material does to light that meets it.
#include "internal.h"

typedef enum texture_use { USE_COLOR, USE_ALPHA } texture_use;

static void delete_texture(void *name) {
    glDeleteTextures(1, &(GLuint){GPOINTER_TO_UINT(name)});
}

void materials_init(material_cache *cache, const scene_model *scene) {
    cache->scene = scene;
    cache->textures = g_hash_table_new_full(NULL, NULL, NULL, delete_texture);
}

void materials_free(material_cache *cache) {
    g_hash_table_destroy(cache->textures);
}

bool material_is_clear(const scene_material *material) {
    return material->alpha_mode == SCENE_BLEND || material->transmission > 0;
}

static void set_sampler(const scene_sampler *sampler, bool mipmaps) {
    static const GLint wraps[] = {[SCENE_REPEAT] = GL_REPEAT,
                                  [SCENE_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [SCENE_MIRROR] = GL_MIRRORED_REPEAT};
    const GLint filter = sampler->nearest ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler->wrap[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
    if (mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
}

// Cut-outs read their alpha without mipmaps, which would thin or fatten them with distance.
static GLuint upload(const scene_image *image, const scene_sampler *sampler, texture_use use) {
    const GLuint texture = gl_texture_create();
    glTexImage2D(GL_TEXTURE_2D, 0, use == USE_COLOR ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width,
                 image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->rgba);
    set_sampler(sampler, use == USE_COLOR && !sampler->no_mipmaps);
    return texture;
}

static GLuint find_texture(material_cache *cache, const scene_texture *texture, texture_use use) {
    if (texture->image == SCENE_NONE) return 0;
    const scene_sampler *sampler = &texture->sampler;
    void *key = GSIZE_TO_POINTER((size_t)texture->image << 7 | sampler->wrap[0] << 5 |
                                 sampler->wrap[1] << 3 | (unsigned)sampler->nearest << 2 |
                                 (unsigned)sampler->no_mipmaps << 1 | use);
    GLuint name = GPOINTER_TO_UINT(g_hash_table_lookup(cache->textures, key));
    if (!name) {
        glActiveTexture(GL_TEXTURE0 + UNIT_COUNT); // a unit that no shader reads
        name = upload(&cache->scene->images[texture->image], sampler, use);
        g_hash_table_insert(cache->textures, key, GUINT_TO_POINTER(name));
    }
    return name;
}

GLuint materials_color_texture(material_cache *cache, const scene_texture *texture) {
    return find_texture(cache, texture, USE_COLOR);
}

GLuint materials_alpha_texture(material_cache *cache, const scene_texture *texture) {
    return find_texture(cache, texture, USE_ALPHA);
}

void materials_describe_caster(material_cache *cache, const scene_material *material,
                               gn_caster *caster) {
    const float alpha = glm_clamp_zo(material->color[3]);
    const bool masked = material->alpha_mode == SCENE_MASK && material->alpha_cutoff > 0;
    const bool blended = material->alpha_mode == SCENE_BLEND;
    if ((masked && alpha < material->alpha_cutoff) || (blended && alpha == 0)) {
        caster->role = GN_RECEIVE_ONLY;
        return;
    }
    if (masked) caster->alpha_cutoff = material->alpha_cutoff / alpha;
    if (blended) caster->opacity = alpha;
    for (int c = 0; c < 3; c++)
        caster->transmit[c] = glm_clamp_zo(material->transmission * material->color[c]);
    if (material->transmission > 0)
        caster->texture = materials_color_texture(cache, scene_filter_texture(material));
    else if (masked || blended)
        caster->texture = materials_alpha_texture(cache, &material->color_texture);
}
