// Files give lights any intensity from a hundredth to a million, so the picture is exposed for
// the light that falls on what the camera first sees. It then stays, so that nothing flickers.
#include "internal.h"

enum { METER_WIDTH = 64, METER_HEIGHT = 48, METER_PIXELS = METER_WIDTH * METER_HEIGHT };

static const float KEY_SHARE = 0.85f; // of the lit pixels get no more light than the key

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// Returns 0 if nothing in view is lit.
static float meter(renderer *r) {
    gl_target_bind(&r->meter, METER_WIDTH, METER_HEIGHT, 1, true);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_solids(r, SHADER_METER, 0);
    g_autofree uint8_t *rgba = gl_read_picture(METER_WIDTH, METER_HEIGHT);

    int levels[METER_PIXELS]; // as meter.frag.glsl writes them
    size_t count = 0;
    for (size_t i = 0; i < METER_PIXELS; i++)
        if (rgba[i * 4]) levels[count++] = rgba[i * 4] << 8 | rgba[i * 4 + 1];
    if (count == 0) return 0;
    qsort(levels, count, sizeof *levels, ascending);
    return exp2f((float)levels[(size_t)((float)count * KEY_SHARE)] / 256 - 128);
}

void set_exposure(renderer *r) {
    const light_set *lights = &r->lights;
    const float sun = lights->has_sun ? luminance(r->frame.direct[0].color) : 0;
    if (r->key_light == 0 && lights->lights->len > lights->has_sun) r->key_light = meter(r);
    const float key = fmaxf(r->key_light, sun);
    r->frame.exposure = key > 0 ? 1 / key : 1;
    r->frame.daylight = sun * r->frame.exposure;
    renderer_upload_frame(r);
}
