/* Samples a channel as appendix C of the glTF 2.0 specification says. Each formula adds a change to
 * the earlier key, so that a value which holds still keeps its bits. */
#include "pose_state.h"

#include <cglm/cglm.h>

/* The keys on either side of a time. */
typedef struct span {
    const float *from, *to; /* their values */
    int width;              /* floats in a value */
    double seconds, share;  /* from one to the other, and how much of that has passed */
    bool cubic;
} span;

static span find_span(const scene_channel *channel, double seconds, int width) {
    /* Times are floats: 0.1 s must reach the key that a file gives as 0.1. */
    float rounded = (float)seconds;
    int key = 0;
    for (int end = channel->key_count; end - key > 1;) {
        int middle = key + (end - key) / 2;
        *(channel->times[middle] <= rounded ? &key : &end) = middle;
    }
    span s = {.width = width, .cubic = channel->interpolation == SCENE_CUBIC};
    size_t stride = (size_t)width * (s.cubic ? 3 : 1);
    s.from = s.to = channel->values + (size_t)key * stride + (s.cubic ? width : 0);
    if (channel->interpolation != SCENE_STEP && key + 1 < channel->key_count &&
        rounded > channel->times[key]) {
        s.to += stride;
        s.seconds = (double)channel->times[key + 1] - channel->times[key];
        s.share = (seconds - channel->times[key]) / s.seconds;
    }
    return s;
}

static double interpolate(const span *s, int i) {
    double t = s->share, change = (double)s->to[i] - s->from[i];
    if (!s->cubic) return s->from[i] + t * change;
    double out_tangent = s->from[i + s->width], in_tangent = s->to[i - s->width];
    return s->from[i] + t * t * (3 - 2 * t) * change +
           s->seconds * t * (1 - t) * ((1 - t) * out_tangent - t * in_tangent);
}

/* cglm 0.8's slerp takes the long way between nearly opposite quaternions. */
static void slerp(const span *s, versor rotation) {
    double cosine = 0;
    for (int i = 0; i < 4; i++) cosine += (double)s->from[i] * s->to[i];
    double angle = acos(fmin(fabs(cosine), 1)), t = s->share;
    if (angle > 1e-4) t = sin(t * angle) / (sin(t * angle) + sin((1 - t) * angle));
    for (int i = 0; i < 4; i++)
        rotation[i] = (float)(s->from[i] + t * (copysign(1, cosine) * s->to[i] - s->from[i]));
}

void scene_channel_apply(const scene_channel *channel, double seconds, int morph_count,
                         scene_node *node) {
    const int widths[] = {[SCENE_TRANSLATION] = 3,
                          [SCENE_ROTATION] = 4,
                          [SCENE_SCALE] = 3,
                          [SCENE_WEIGHTS] = morph_count};
    float *const targets[] = {[SCENE_ROTATION] = node->rotation,
                              [SCENE_SCALE] = node->scale,
                              [SCENE_WEIGHTS] = node->morph_weights};
    span s = find_span(channel, seconds, widths[channel->path]);
    if (channel->path == SCENE_TRANSLATION)
        for (int i = 0; i < 3; i++) node->translation[i] = interpolate(&s, i);
    else if (channel->path == SCENE_ROTATION && !s.cubic)
        slerp(&s, node->rotation);
    else
        for (int i = 0; i < s.width; i++) targets[channel->path][i] = (float)interpolate(&s, i);

    if (channel->path == SCENE_ROTATION) glm_quat_normalize(node->rotation);
    if (channel->path == SCENE_ROTATION || channel->path == SCENE_SCALE) node->basis = NULL;
}
