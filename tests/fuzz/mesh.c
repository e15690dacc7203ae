/* A fuzz target for mesh creation. It aborts on a fault.
 * The input is a `recipe`, then bytes that fill the streams, over and over if they run out. */
#include "mesh.h"

#include "geometry/adjacency.h"
#include "headless.h"
#include "mesh_laws.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POSITIONS, INDICES, UVS, ALPHAS, JOINTS, WEIGHTS, MORPHS, STREAMS = MORPHS + 3 };

typedef struct stream_recipe {
    uint8_t flags, type;
    int8_t stride;
} stream_recipe;
enum { PRESENT = 1, TAME = 2 }; // a tame stream takes one byte of input for each component

typedef struct recipe {
    int16_t vertex_count, index_count;
    int8_t morph_count;
    int8_t exponent; // of two, for tame positions
    stream_recipe streams[STREAMS];
} recipe;

typedef struct pantry {
    const uint8_t *bytes;
    size_t size, next;
} pantry;

static uint8_t take(pantry *from) {
    return from->bytes[from->next++ % from->size];
}

static void fill_component(uint8_t *out, gn_type type, size_t size, float unit, pantry *from) {
    uint32_t whole = take(from);
    float real = (float)whole * unit;
    memcpy(out, type == GN_F32 ? (void *)&real : (void *)&whole, size);
}

// Its memory is no longer than it must be, so that ASan sees any read past the end.
static gn_stream make_stream(const recipe *plan, int which, pantry *from) {
    static const int components_of[STREAMS] = {3, 1, 2, 1, 4, 4, 3, 3, 3};
    stream_recipe wish = plan->streams[which];
    gn_stream stream = {NULL, (gn_type)wish.type, wish.stride};
    if (!(wish.flags & PRESENT)) return stream;
    gn_type usual = which == INDICES ? GN_U32 : which == JOINTS ? GN_U8 : GN_F32;
    gn_type type = stream.type == GN_AUTO ? usual : stream.type;
    size_t size = type == GN_U8 ? 1 : type == GN_U16 ? 2 : 4, packed = size * components_of[which];
    size_t stride = wish.stride > 0 ? (size_t)wish.stride : packed;
    size_t count = int_max(which == INDICES ? plan->index_count : plan->vertex_count, 1);
    uint8_t *data = calloc((count - 1) * stride + packed, 1);
    float unit = which == POSITIONS ? ldexpf(1, plan->exponent) : 1;
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < packed; at += size) {
            uint8_t *out = data + i * stride + at;
            if (wish.flags & TAME)
                fill_component(out, type, size, unit, from);
            else
                for (size_t k = 0; k < size; k++) out[k] = take(from);
        }
    stream.data = data;
    return stream;
}

static void require(const char *problem) {
    if (!problem) return;
    fprintf(stderr, "mesh fuzz target: %s\n", problem);
    abort();
}

static void stay_quiet(void *user, gn_result code, const char *text) {
    require(*text && !strchr(text, '\n') ? NULL : "a message is not one line");
}

static bool build_without_gl(const gn_mesh_desc *desc) {
    gn_host host = {.desc.log = stay_quiet};
    welded_mesh mesh;
    bool accepted = gn_weld(&host, desc, &mesh);
    if (accepted) {
        require(weld_problem(&mesh));
        adjacency links;
        bool linked = gn_adjacency_build(&host, &mesh.indices, &links);
        require(linked && links.uses.count == mesh.indices.count ? NULL : "an edge is missing");
        gn_adjacency_free(&host, &links);
        shape form;
        require(gn_shape_build(&host, &mesh, &form) ? shape_problem(&mesh, &form) : host.error);
        gn_shape_free(&host, &form);
    }
    gn_welded_free(&host, &mesh);
    return accepted;
}

static void create_with_gl(const gn_mesh_desc *desc, bool acceptable) {
    static headless gl;
    static gn_context *gn;
    if (!gn) {
        require(headless_open(&gl, HEADLESS_GLES));
        gn = gn_create(&(gn_desc){.load = headless_load, .log = stay_quiet});
    }
    gn_mesh mesh = gn_mesh_create(gn, desc);
    require((mesh.id != 0) == acceptable ? NULL : "gn_mesh_create and gn_weld disagree");
    gn_mesh_destroy(gn, mesh);
    require(glGetError() ? "GL has an error" : NULL);
    require(gn_query(gn).mesh_bytes ? "a mesh's bytes outlived it" : NULL);
}

bool try_mesh(const uint8_t *data, size_t size) {
    recipe plan;
    if (size <= sizeof plan) return false;
    memcpy(&plan, data, sizeof plan);
    plan.vertex_count %= 2048;
    plan.index_count %= 4096;
    pantry from = {data + sizeof plan, size - sizeof plan, 0};
    gn_stream streams[STREAMS];
    for (int i = 0; i < STREAMS; i++) streams[i] = make_stream(&plan, i, &from);
    gn_mesh_desc desc = {.positions = streams[POSITIONS],
                         .vertex_count = plan.vertex_count,
                         .indices = streams[INDICES],
                         .index_count = plan.index_count,
                         .uvs = streams[UVS],
                         .alphas = streams[ALPHAS],
                         .joints = streams[JOINTS],
                         .weights = streams[WEIGHTS],
                         .morphs = streams + MORPHS,
                         .morph_count = plan.morph_count % (STREAMS - MORPHS + 1)};
    bool accepted = build_without_gl(&desc);
    create_with_gl(&desc, accepted);
    for (int i = 0; i < STREAMS; i++) free((void *)streams[i].data);
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_mesh(data, size);
    return 0;
}
