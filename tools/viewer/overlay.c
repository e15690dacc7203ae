// The panels over the picture: controls, times, the clip's bar and handles.
#include "viewer.h"

static const uint32_t PANEL = 0x14181fd0, TEXT = 0xf2f4f8ff, DIM = 0xa3adbdff, ACCENT = 0xffc65cff;
static const uint32_t TIME_BAR = 0x5c9dff70;
static const float MARGIN = 10, PADDING = 9, LINE = PAINTER_LINE, BAR_HEIGHT = 18;
static const float CONTROLS_WIDTH = 236, FIGURES_WIDTH = 200;

static const char *const hints[][2] = {{"Shift", "with a key steps back"},
                                       {"Drag", "turns; with Shift, pans"},
                                       {"Right", "drag moves the light"},
                                       {"Wheel", "zooms; WASD, QE move"},
                                       {"Drop", "a file to open it"}};

static float window_width(const viewer *v) {
    return (float)v->options.settings.width / v->scale;
}

static float window_height(const viewer *v) {
    return (float)v->options.settings.height / v->scale;
}

static float timeline_top(const viewer *v) {
    return window_height(v) - BAR_HEIGHT;
}

const control *overlay_control_at(const viewer *v) {
    const float x = v->cursor[0] / v->scale - MARGIN;
    const float row = (v->cursor[1] / v->scale - MARGIN - PADDING) / LINE;
    const bool inside = x >= 0 && x < CONTROLS_WIDTH && row >= 0 && row < (float)control_count;
    return inside ? &controls[(int)row] : NULL;
}

bool overlay_timeline_at(const viewer *v, float *share) {
    *share = glm_clamp_zo(v->cursor[0] / (float)v->options.settings.width);
    return document_duration(v) > 0 && v->cursor[1] / v->scale >= timeline_top(v);
}

static void draw_controls(const viewer *v) {
    painter *p = v->painter;
    const float x = MARGIN + PADDING, label_x = x + 48, value_x = x + 122;
    const float right = MARGIN + CONTROLS_WIDTH - PADDING;
    const float rows = (float)control_count + (float)G_N_ELEMENTS(hints) + 0.5f;
    float y = MARGIN + PADDING;
    painter_box(p, MARGIN, MARGIN, CONTROLS_WIDTH, rows * LINE + 2 * PADDING, PANEL);
    for (int i = 0; i < control_count; i++) {
        g_autoptr(GString) value = g_string_new("");
        if (controls[i].describe) controls[i].describe(v, value);
        painter_text(p, x, y, right - x, controls[i].key_name, ACCENT);
        painter_text(p, label_x, y, right - label_x, controls[i].label, DIM);
        painter_text(p, value_x, y, right - value_x, value->str, TEXT);
        y += LINE;
    }
    y += LINE / 2;
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
        painter_text(p, x, y, right - x, hints[i][0], ACCENT);
        painter_text(p, label_x, y, right - label_x, hints[i][1], DIM);
        y += LINE;
    }
}

static void G_GNUC_PRINTF(4, 5)
    draw_figure(const viewer *v, float *y, const char *label, const char *format, ...) {
    const float right = window_width(v) - MARGIN - PADDING, room = FIGURES_WIDTH - 2 * PADDING;
    char value[64];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    const float width = painter_measure(v->painter, value);
    painter_text(v->painter, right - room, *y, room - width, label, DIM);
    painter_text(v->painter, right - width, *y, room, value, TEXT);
    *y += LINE;
}

static void draw_figures(const viewer *v) {
    const render_profile *profile = &v->stages;
    const gn_info *shadows = &v->counts.shadows;
    const float left = window_width(v) - MARGIN - FIGURES_WIDTH, room = FIGURES_WIDTH - 2 * PADDING;
    const float rows = (float)profile->stage_count + 5.5f;
    float y = MARGIN + PADDING;
    double total = 0;
    if (left < CONTROLS_WIDTH + MARGIN) return;
    for (int i = 0; i < profile->stage_count; i++) total += profile->stages[i].ms;
    painter_box(v->painter, left, MARGIN, FIGURES_WIDTH, rows * LINE + 2 * PADDING, PANEL);
    draw_figure(v, &y, "frame", "%.2f ms", total);
    for (const render_stage *s = profile->stages; s < profile->stages + profile->stage_count; s++) {
        painter_box(v->painter, left + PADDING, y + 1, room * (float)(s->ms / total), LINE - 2,
                    TIME_BAR);
        draw_figure(v, &y, s->name, "%.2f ms", s->ms);
    }
    y += LINE / 2;
    draw_figure(v, &y, "shadow memory", "%.1f MB", (double)shadows->gpu_bytes / 1e6);
    draw_figure(v, &y, "mesh memory", "%.1f MB", (double)shadows->mesh_bytes / 1e6);
    draw_figure(v, &y, "shadow draws", "%d", shadows->draws);
    draw_figure(v, &y, "their triangles", "%" G_GINT64_FORMAT, shadows->triangles);
}

// anchor is 0 to put the label's left edge at x, and 1 for its right.
static void draw_label(const viewer *v, float x, float y, float anchor, const char *text) {
    const float room = window_width(v) - 2 * (MARGIN + PADDING);
    const float width = fminf(painter_measure(v->painter, text), room) + 2 * PADDING;
    painter_box(v->painter, x - width * anchor, y, width, LINE + 6, PANEL);
    painter_text(v->painter, x - width * anchor + PADDING, y + 3, room, text, TEXT);
}

static void draw_split(const viewer *v) {
    const float x = v->split_at * window_width(v), y = timeline_top(v) - 4 * LINE;
    g_autoptr(GString) right = g_string_new(split_name(v->split));
    if (v->split == SPLIT_TRUTH && truth_progress(v) < 1)
        g_string_append_printf(right, ", %.0f%%", 100 * truth_progress(v));
    painter_box(v->painter, x - 1, 0, 2, window_height(v), ACCENT);
    draw_label(v, x - 6, y, 1, render_technique_names[v->options.settings.technique]);
    draw_label(v, x + 6, y, 0, right->str);
}

static void draw_light(viewer *v) {
    vec2 at;
    if (!light_handle(v, at)) return;
    glm_vec2_divs(at, v->scale, at);
    painter_box(v->painter, at[0] - 7, at[1] - 7, 14, 14, PANEL);
    painter_box(v->painter, at[0] - 5, at[1] - 5, 10, 10, ACCENT);
}

static void draw_timeline(const viewer *v) {
    const float x = window_width(v) * (float)fmin(v->time / document_duration(v), 1);
    painter_box(v->painter, 0, timeline_top(v), window_width(v), BAR_HEIGHT, PANEL);
    painter_box(v->painter, 0, timeline_top(v), x, BAR_HEIGHT, TIME_BAR);
    painter_box(v->painter, x - 2, timeline_top(v), 4, BAR_HEIGHT, ACCENT);
}

void overlay_draw(viewer *v) {
    painter_begin(v->painter, v->options.settings.width, v->options.settings.height, v->scale);
    draw_light(v);
    if (v->split != SPLIT_OFF) draw_split(v);
    if (document_duration(v) > 0) draw_timeline(v);
    draw_controls(v);
    draw_figures(v);
    if (v->notice.text[0]) draw_label(v, MARGIN, timeline_top(v) - 2 * LINE, 0, v->notice.text);
    painter_end(v->painter);
}
