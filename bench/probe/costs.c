// The tables of time and memory.
#include "field.h"
#include "tables.h"

#include <stdio.h>

#define CPU_GOAL_MS 0.5
#define MEMORY_GOAL_MB 64.0

static void print_ratio(double small, double large, double limit) {
    printf(" %.1f to %.1f: %.1fx%s |", small, large, large / small, verdict(large / small, limit));
}

static double all_mb(field_cost cost) {
    return cost.gpu_mb + cost.mesh_mb + cost.heap_mb;
}

void print_growth(void) {
    static const struct {
        const char *name;
        double limit;
        field_plan small, large;
    } steps[] = {{"10,000 to 100,000 casters", 10, {.boxes = 10000}, {.boxes = 100000}},
                 {"32 to 256 lights", 8, {.lamps = 32, .frames = 8}, {.lamps = 256, .frames = 8}},
                 {"720p to 4K", 9, {.height = 720}, {.height = 2160}},
                 {"20 to 200 skinned figures", 10, {.figures = 20}, {.figures = 200}}};
    puts("| from, to | time: ms | all memory: MB | heap alone: MB | goal |\n"
         "| --- | --- | --- | --- | --- |");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        const field_cost small = field_play(steps[i].small), large = field_play(steps[i].large);
        printf("| %s |", steps[i].name);
        print_ratio(small.ms, large.ms, steps[i].limit);
        print_ratio(all_mb(small), all_mb(large), steps[i].limit);
        print_ratio(small.heap_mb, large.heap_mb, steps[i].limit);
        printf(" %.0fx |\n", steps[i].limit);
    }
}

void print_cpu(void) {
    const field_cost cost = field_play((field_plan){.boxes = 10000, .frames = 60});
    puts("| 10,000 casters, 100 moving | a frame | goal |\n| --- | --- | --- |");
    printf("| the library's own CPU time | %.2f ms%s | %.1f |\n", cost.own_ms,
           verdict(cost.own_ms, CPU_GOAL_MS), CPU_GOAL_MS);
    printf("| the same, if one is removed and one added in each frame | %.2f ms | |\n",
           field_play((field_plan){.boxes = 10000, .frames = 60, .spawns = true}).own_ms);
    printf("| `gn_render`, the driver's share included | %.2f ms | |\n", cost.render_ms);
    printf("| casters drawn | %.0f | |\n", cost.casters_drawn);
}

static void print_memory_row(const char *name, field_plan plan) {
    plan.height = 1080;
    plan.frames = 2;
    const double budget = (double)plan.desc.memory_budget / 1e6, used = field_play(plan).gpu_mb;
    const double limit = budget > 0 ? budget : MEMORY_GOAL_MB;
    printf("| %s | %.1f%s | %.0f |\n", name, used, verdict(used, limit), limit);
}

void print_memory(void) {
    field_plan all = {
        .glass = true, .wide_sun = true, .depth_copy = true, .darken = true, .blur = 2};
    puts("| at 1080p | GPU memory: MB | goal |\n| --- | --- | --- |");
    print_memory_row("a sun, `gn_mask`", (field_plan){0});
    print_memory_row("with glass, a wide sun, a depth copy, a blur and `gn_darken`", all);
    all.desc.memory_budget = 40000000;
    print_memory_row("the same, on a budget", all);
    all.desc.memory_budget = 0;
    all.lamps = 32;
    print_memory_row("the same under 32 lamps, with no budget", all);
    print_memory_row("shadow volumes, with glass and a depth copy",
                     (field_plan){.technique = GN_VOLUME, .glass = true, .depth_copy = true});
    print_memory_row("a sun, `gn_mask`, on a small budget",
                     (field_plan){.desc.memory_budget = 24000000});
}

static void print_mesh_row(const char *name, int segments, int repeats) {
    host *h = host_create((gn_desc){0}, 1, 1);
    const gn_mesh_desc pipe = pipe_create(segments);
    gn_mesh_desc rigid = pipe;
    rigid.joints = rigid.weights = (gn_stream){0};
    const double start = host_now_ms();
    for (int i = 0; i < repeats; i++) gn_mesh_create(h->gn, &rigid);
    printf("| `gn_mesh_create`, %s triangles | %.3f |\n", name, (host_now_ms() - start) / repeats);
    pipe_free(&pipe);
    host_free(h);
}

void print_calls(void) {
    static const struct {
        const char *name;
        field_plan plan;
    } ways[] = {
        {"`gn_mask`", {.frames = 0}},
        {"`gn_mask`, with a blur of 2", {.blur = 2}},
        {"`gn_darken`", {.darken = true, .no_mask = true}},
        {"`gn_darken`, with an ambient", {.darken = true, .no_mask = true, .ambient = 0.3f}},
        {"`gn_darken`, with an ambient and a depth copy",
         {.darken = true, .no_mask = true, .ambient = 0.3f, .depth_copy = true}}};
    puts("| call | ms |\n| --- | --- |");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        printf("| `gn_render` and %s | %.2f |\n", ways[i].name, field_play(ways[i].plan).ms);
    print_mesh_row("32", 4, 1000);
    print_mesh_row("5,000", 50, 20);
    print_mesh_row("100,000", 224, 2);
    print_mesh_row("1,000,000", 707, 1);
}
