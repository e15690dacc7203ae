/* Rewrites what Assimp would misread. It drops a blend shape that has no normals, as Maya writes
 * them, ignores the weight that Blender gives each of a shape's offsets, and joins an animation's
 * keys by straight lines and shortest turns, whatever curve the file has between them. */
#include "fbx_edit.h"

#include <math.h>

#define AT(array, index) g_array_index(array, double, index)

static const double TICKS_PER_SECOND = 46186158000;
enum { SAMPLES_PER_SECOND = 120 }; /* which meets the frames of 24, 30 and 60 a second */
enum { MOST_SAMPLES_BETWEEN_KEYS = 48, MOST_SAMPLES = 1 << 20 };

typedef struct mending {
    scene_reader *reader;
    bool text;
    int samples;        /* added to all curves so far */
    GHashTable *uneven; /* the bodies of the channels with weights that no shape has taken */
} mending;

static void mend_shape(const mending *m, const fbx_object *shape) {
    g_autoptr(GArray) indices = fbx_get(shape, "Indexes");
    if (indices->len == 0) return;
    g_autoptr(GArray) offsets = fbx_get(shape, "Vertices");
    if (offsets->len != 3 * indices->len) return;

    fbx_object channel = fbx_sole_owner(shape);
    g_autoptr(GArray) percents = fbx_get(&channel, "FullWeights");
    if (percents->len > 1 && percents->len == indices->len) {
        for (guint i = 0; i < offsets->len; i++) AT(offsets, i) *= AT(percents, i / 3) / 100;
        fbx_put(shape, "Vertices", 'd', offsets);
        fbx_remove(&channel, "FullWeights");
        g_hash_table_remove(m->uneven, channel.body); /* it may have come first */
    }
    g_autoptr(GArray) normals = fbx_get(shape, "Normals");
    if (normals->len > 0) return;
    memset(offsets->data, 0, offsets->len * sizeof(double));
    fbx_put(shape, "Normals", 'd', offsets);
}

/* Any FullWeights that are left are all 100, unless they mark in-between shapes. */
static void check_channel(const mending *m, const fbx_object *channel) {
    g_autoptr(GArray) percents = fbx_get(channel, "FullWeights");
    for (guint i = 0; i < percents->len; i++)
        if (AT(percents, i) != 100) g_hash_table_add(m->uneven, (void *)channel->body);
}

/* KeyAttrFlags */
enum {
    CONSTANT = 2,
    CUBIC = 8,
    HOLDS_NEXT = 0x100,  /* of a constant key */
    TCB = 0x200,         /* of a cubic key: it has tension, continuity and bias, not slopes */
    WEIGHTED = 0x1000000 /* at its start; the next bit is for its end */
};

/* A curve from one key to the next. */
typedef struct segment {
    double ticks[2], values[2];
    double slopes[2];  /* a second */
    double weights[2]; /* how far the tangents reach, as shares of the time */
    uint32_t flags;
} segment;

static uint32_t whole_bits(double number) {
    return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

/* KeyAttrDataFloat has two slopes, then both weights in the bits of one float. A text file writes
 * each float's bits as a whole number. */
static void read_tangents(const mending *m, const double data[4], segment *s) {
    union {
        float number;
        uint32_t bits;
    } parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i].number = (float)data[i];
        if (m->text && data[i] == floor(data[i])) parts[i].bits = whole_bits(data[i]);
    }
    for (int end = 0; end < 2; end++) {
        double weight = (parts[2].bits >> 16 * end & 0xFFFF) / 9999.0;
        s->slopes[end] = parts[end].number;
        s->weights[end] = s->flags & (uint32_t)WEIGHTED << end ? fmin(weight, 1) : 1.0 / 3;
    }
    if (!(s->flags & CUBIC && s->flags & TCB)) return;
    reader_warn(m->reader, "TCB animation keys are joined by straight lines");
    s->flags = 0;
}

static double bezier(double p0, double p1, double p2, double p3, double t) {
    double u = 1 - t;
    return u * u * u * p0 + 3 * u * t * (u * p1 + t * p2) + t * t * t * p3;
}

static double value_at(const segment *s, double share) {
    if (!(s->flags & CUBIC)) return s->values[0] + share * (s->values[1] - s->values[0]);
    double t = 0.5;
    for (int bit = 2; bit < 30; bit++)
        t += ldexp(bezier(0, s->weights[0], 1 - s->weights[1], 1, t) < share ? 1 : -1, -bit);
    double seconds = (s->ticks[1] - s->ticks[0]) / TICKS_PER_SECOND;
    return bezier(s->values[0], s->values[0] + s->slopes[0] * s->weights[0] * seconds,
                  s->values[1] - s->slopes[1] * s->weights[1] * seconds, s->values[1], t);
}

static void add_key(GArray *times, GArray *values, double ticks, double value) {
    g_array_append_val(times, ticks);
    g_array_append_val(values, value);
}

/* Adds the keys that belong between the segment's own two. */
static void fill_segment(const segment *s, GArray *times, GArray *values) {
    const double grid = TICKS_PER_SECOND / SAMPLES_PER_SECOND, instant = grid / 64;
    double span = s->ticks[1] - s->ticks[0], change = fabs(s->values[1] - s->values[0]);
    if (s->flags & CONSTANT) {
        bool next = s->flags & HOLDS_NEXT;
        if (change > 0 && span > 2 * instant)
            add_key(times, values, next ? s->ticks[0] + instant : s->ticks[1] - instant,
                    s->values[next]);
        return;
    }
    /* A straight line needs keys only if it may be a turn of some degrees about several axes. */
    bool curved = s->flags & CUBIC && (change > 0 || s->slopes[0] != 0 || s->slopes[1] != 0);
    double pieces = fmin(curved ? INFINITY : change / 4, MOST_SAMPLES_BETWEEN_KEYS);
    if (pieces <= 1 || span < TICKS_PER_SECOND / 20) return;
    double step = grid * ceil(span / grid / pieces);
    for (int i = 1; i * step < span - instant; i++)
        add_key(times, values, s->ticks[0] + i * step, value_at(s, i * step / span));
}

/* Runs of keys share their attributes: KeyAttrRefCount says how many are in each run. */
static void mend_curve(mending *m, const fbx_object *curve) {
    const double latest = 0x1p53; /* ticks that a double holds exactly: 54 hours */
    g_autoptr(GArray) times = fbx_get(curve, "KeyTime");
    if (times->len < 2 || !(fabs(AT(times, 0)) < latest)) return;
    g_autoptr(GArray) values = fbx_get(curve, "KeyValueFloat");
    g_autoptr(GArray) flags = fbx_get(curve, "KeyAttrFlags");
    g_autoptr(GArray) data = fbx_get(curve, "KeyAttrDataFloat");
    g_autoptr(GArray) runs = fbx_get(curve, "KeyAttrRefCount");
    if (values->len != times->len || runs->len == 0 || flags->len != runs->len ||
        data->len != 4 * runs->len)
        return;

    g_autoptr(GArray) new_times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) new_values = g_array_new(FALSE, FALSE, sizeof(double));
    add_key(new_times, new_values, AT(times, 0), AT(values, 0));
    for (guint k = 0, run = 0, run_start = 0; k + 1 < times->len; k++) {
        if (run + 1 < runs->len && k - run_start >= AT(runs, run)) run++, run_start = k;
        segment s = {.ticks = {AT(times, k), AT(times, k + 1)},
                     .values = {AT(values, k), AT(values, k + 1)},
                     .flags = whole_bits(AT(flags, run))};
        if (!(fabs(s.ticks[1]) < latest)) return;
        read_tangents(m, &AT(data, 4 * run), &s);
        if (m->samples + (int)(new_times->len - k) < MOST_SAMPLES)
            fill_segment(&s, new_times, new_values);
        else
            reader_warn(m->reader,
                        "the animation is so long that some keys are joined by straight lines");
        add_key(new_times, new_values, s.ticks[1], s.values[1]);
    }
    if (new_times->len == times->len) return;
    m->samples += (int)(new_times->len - times->len);
    fbx_put(curve, "KeyTime", 'l', new_times);
    fbx_put(curve, "KeyValueFloat", 'f', new_values);
}

static void mend_object(const fbx_object *object, void *user) {
    mend_shape(user, object);
    check_channel(user, object);
    mend_curve(user, object);
}

reader_bytes fbx_mend(scene_reader *reader, reader_bytes file) {
    mending m = {.reader = reader, .text = !fbx_is_binary(file)};
    m.uneven =
        reader_defer(reader, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    reader_bytes mended = fbx_edit(reader, file, mend_object, &m);
    if (g_hash_table_size(m.uneven) > 0)
        reader_warn(reader, "blend shapes will look wrong: Assimp cannot play in-between shapes; "
                            "export the file as glTF");
    return mended;
}
