// Files give lights any intensity from a hundredth to a million, so the picture is exposed for
// the light that falls on what the camera first sees. It then stays, so that nothing flickers.
#include "internal.h"

enum { METER_WIDTH = 64, METER_HEIGHT = 48, METER_PIXELS = METER_WIDTH * METER_HEIGHT };

static const float KEY_SHARE = 0.85f; // of the lit pixels get no more light than the key

// Paler scenes than this are dimmed, or all their shading would be lost in white.
static const float USUAL_ALBEDO = 0.35f;

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void meter(renderer *r) {
    gl_target_bind(&r->meter, METER_WIDTH, METER_HEIGHT, 1, true);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_solids(r, SHADER_METER, 0);
    g_autofree uint8_t *rgba = gl_read_picture(METER_WIDTH, METER_HEIGHT);

    int levels[METER_PIXELS]; // as meter.frag.glsl writes them
    size_t count = 0;
    float albedos = 0;
    for (const uint8_t *pixel = rgba; pixel < rgba + (size_t)METER_PIXELS * 4; pixel += 4) {
        if (pixel[0] == 0) continue;
        levels[count++] = pixel[0] << 8 | pixel[1];
        albedos += (float)pixel[2] / 255;
    }
    r->frame.dimming = 1;
    r->metered = count > 0; // until something lit comes into view, each frame looks again
    if (!r->metered) return;
    qsort(levels, count, sizeof *levels, ascending);
    r->key_light = exp2f((float)levels[(size_t)((float)count * KEY_SHARE)] / 256 - 128);
    r->frame.dimming = 1 / sqrtf(fmaxf(albedos / (float)count / USUAL_ALBEDO, 1));
}

void set_exposure(renderer *r) {
    const float sun = r->lights.has_sun ? luminance(r->frame.direct[0].color) : 0;
    if (!r->metered) meter(r);
    const float key = fmaxf(r->key_light, sun);
    r->frame.exposure = key > 0 ? 1 / key : 1;
    r->frame.daylight = sun * r->frame.exposure;
    renderer_upload_frame(r);
}
