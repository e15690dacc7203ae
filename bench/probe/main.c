// gnomon-bench: the benchmarks that call the library directly.
#include "host.h"
#include "tables.h"

#include <stdio.h>

static const char usage[] =
    "usage: gnomon-bench [--cpu-time] growth | cpu | memory | calls | steadiness [SCENE...]\n"
    "Prints a Markdown table. --cpu-time counts the CPU time of all threads in place of the\n"
    "wall's, which is steadier with llvmpipe on a busy machine.\n";

static const struct {
    const char *name;
    void (*print)(void);
} parts[] = {
    {"growth", print_growth}, {"cpu", print_cpu}, {"memory", print_memory}, {"calls", print_calls}};

int main(int argc, char **argv) {
    const bool cpu_time = argc > 1 && g_str_equal(argv[1], "--cpu-time");
    const int first = 1 + cpu_time, scene_count = argc - first - 1;
    const bool steadiness = scene_count >= 0 && g_str_equal(argv[first], "steadiness");
    void (*print)(void) = NULL;
    for (size_t i = 0; scene_count == 0 && i < G_N_ELEMENTS(parts); i++)
        if (g_str_equal(argv[first], parts[i].name)) print = parts[i].print;
    if (!print && !steadiness) {
        (void)fputs(usage, stderr);
        return 2;
    }
    if (cpu_time) host_clock = CLOCK_PROCESS_CPUTIME_ID;

    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    headless gl;
    const char *problem = headless_open(&gl, HEADLESS_GL);
    if (problem) host_fail(problem);
    if (print)
        print();
    else
        print_steadiness(&argv[first + 1], scene_count);
    printf("\nMeasured on %s.\n", glGetString(GL_RENDERER));
    headless_close(&gl);
    return 0;
}
