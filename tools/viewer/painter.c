// Boxes and text. The font is rasterised for the window's own pixels, so it is sharp at any scale.
#include "viewer.h"

#include "viewer_glsl.h"
#include <stb_truetype.h>

enum { FIRST_GLYPH = ' ', GLYPH_COUNT = 256 - FIRST_GLYPH }; // Latin-1

static const float FONT_HEIGHT = 14.5f, BASELINE = 13.5f, ATLAS_SIDE = 256;

typedef struct quad {
    vec4 corners; // left, top, right, bottom, in pixels
    vec4 texels;  // the same in the atlas, from 0 to 1; all 0: solid
    uint32_t color;
} quad;

struct painter {
    char *font;
    stbtt_bakedchar glyphs[GLYPH_COUNT];
    int atlas_side, width, height;
    float scale;
    GArray *quads;
    GLuint program, atlas, vertex_array, buffer;
};

static void create_vertex_array(painter *p) {
    glGenVertexArrays(1, &p->vertex_array);
    glGenBuffers(1, &p->buffer);
    glBindVertexArray(p->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, p->buffer);
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 4, i < 2 ? GL_FLOAT : GL_UNSIGNED_BYTE, i == 2, sizeof(quad),
                              (void *)(i * sizeof(vec4)));
        glVertexAttribDivisor(i, 1);
    }
}

painter *painter_create(scene_error *error) {
    g_autofree char *vertex = g_strconcat(gl_shader_preamble(), glsl_painter_vert, NULL);
    g_autofree char *fragment = g_strconcat(gl_shader_preamble(), glsl_painter_frag, NULL);
    g_autoptr(GError) failure = NULL;
    painter *p = g_new0(painter, 1);
    p->quads = g_array_new(FALSE, FALSE, sizeof(quad));
    p->atlas = gl_texture_create();
    create_vertex_array(p);
    if (g_file_get_contents(GNOMON_FONT, &p->font, NULL, &failure))
        p->program = gl_program_create(vertex, fragment, error);
    else
        scene_fail(error, "the viewer needs its font: %s", failure->message);
    if (!p->program) g_clear_pointer(&p, painter_free);
    return p;
}

void painter_free(painter *p) {
    if (!p) return;
    glDeleteProgram(p->program);
    glDeleteTextures(1, &p->atlas);
    glDeleteVertexArrays(1, &p->vertex_array);
    glDeleteBuffers(1, &p->buffer);
    g_array_unref(p->quads);
    g_free(p->font);
    g_free(p);
}

static void bake_font(painter *p) {
    const int side = p->atlas_side = (int)(ATLAS_SIDE * ceilf(p->scale));
    uint8_t *coverage = g_malloc0_n((size_t)side, (size_t)side);
    stbtt_BakeFontBitmap((const uint8_t *)p->font, 0, FONT_HEIGHT * p->scale, coverage, side, side,
                         FIRST_GLYPH, GLYPH_COUNT, p->glyphs);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE, coverage);
    g_free(coverage);
}

void painter_begin(painter *p, int width, int height, float scale) {
    const bool rescaled = scale != p->scale;
    p->width = width;
    p->height = height;
    p->scale = scale;
    gl_texture_bind(0, p->atlas);
    if (rescaled) bake_font(p);
    g_array_set_size(p->quads, 0);
}

void painter_box(painter *p, float x, float y, float width, float height, uint32_t color) {
    quad box = {.corners = {x, y, x + width, y + height}, .color = GUINT32_TO_BE(color)};
    glm_vec4_scale(box.corners, p->scale, box.corners);
    g_array_append_val(p->quads, box);
}

static int glyph_at(const char *text) {
    const gunichar code = g_utf8_get_char(text);
    return (code >= FIRST_GLYPH && code < FIRST_GLYPH + GLYPH_COUNT ? (int)code : '?') -
           FIRST_GLYPH;
}

void painter_text(painter *p, float x, float y, float room, const char *text, uint32_t color) {
    float pen_x = x * p->scale, pen_y = (y + BASELINE) * p->scale;
    for (; *text; text = g_utf8_next_char(text)) {
        stbtt_aligned_quad q;
        stbtt_GetBakedQuad(p->glyphs, p->atlas_side, p->atlas_side, glyph_at(text), &pen_x, &pen_y,
                           &q, 1);
        if (pen_x > (x + room + 1) * p->scale) return;
        const quad glyph = {
            {q.x0, q.y0, q.x1, q.y1}, {q.s0, q.t0, q.s1, q.t1}, GUINT32_TO_BE(color)};
        g_array_append_val(p->quads, glyph);
    }
}

float painter_measure(const painter *p, const char *text) {
    float width = 0;
    for (; *text; text = g_utf8_next_char(text)) width += p->glyphs[glyph_at(text)].xadvance;
    return width / p->scale;
}

void painter_end(painter *p) {
    glViewport(0, 0, p->width, p->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(p->program);
    glUniform2f(glGetUniformLocation(p->program, "u_window"), (float)p->width, (float)p->height);
    glBindVertexArray(p->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, p->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(p->quads->len * sizeof(quad)), p->quads->data,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)p->quads->len);
    glDisable(GL_BLEND);
}
