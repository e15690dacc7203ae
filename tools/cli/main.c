#include "cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

static const cli_command *const commands[] = {
    &render_command, &view_command, &bench_command, &compare_command, &info_command,
};

static void print_help(FILE *out) {
    (void)fputs("Usage: gnomon COMMAND [SCENE] [OPTIONS]\n\n"
                "Renders, shows, times and checks the shadows of a glTF, GLB, FBX or OBJ scene.\n"
                "With no SCENE, it uses the built-in chapel.\n\nCommands:\n",
                out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        (void)fprintf(out, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    (void)fputs("\nExamples:\n"
                "  gnomon render -o chapel.png\n"
                "  gnomon render level.glb -o level.png --sun 120,30\n"
                "  gnomon bench level.glb --quality low\n\n"
                "`gnomon COMMAND --help` lists a command's options.\n",
                out);
}

static const cli_command *find_command(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i]->name)) return commands[i];
    return NULL;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const cli_command *command = find_command(argv[1]);
    if (command) return cli_run(command, argc - 1, argv + 1);
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        command = argc > 2 ? find_command(argv[2]) : NULL;
        if (command) return cli_run(command, 2, (char *[]){argv[2], "--help", NULL});
        print_help(stdout);
    } else if (g_str_equal(argv[1], "--version")) {
        puts("gnomon " GN_VERSION);
    } else {
        cli_fail("there is no command '%s'; `gnomon --help` lists them", argv[1]);
        return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    // Under `ulimit -f`, a write then fails as on a full disk: the GL driver's to its cache too.
    (void)signal(SIGXFSZ, SIG_IGN);
    const int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_fail("cannot write the output: %s", g_strerror(errno));
    return status;
}
