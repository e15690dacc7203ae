// Help, mistakes, and what becomes of the output.
#include "quads.h"

#include <signal.h>

#define RENDER "\"$GNOMON\" render scene.gltf --size 64x64 --pass shadow "

static void keep_old_picture(void) {
    write_quads((quads){0});
    assert_true(g_file_set_contents("old.png", "old", -1, NULL));
}

static void assert_old_picture_kept(void) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("old.png", &text, NULL, NULL));
    assert_string_equal(text, "old");
    assert_int_equal(count_files(), 3);
}

static void help_lists_commands_options_and_examples(void **state) {
    outcome result = shell("\"$GNOMON\" --help");
    assert_success(&result);
    assert_contains(result.out, "  render ");
    result = shell("\"$GNOMON\" bench --help");
    assert_success(&result);
    assert_contains(result.out, "--json");
    assert_contains(result.out, "Examples:\n  gnomon bench");
    assert_null(strstr(result.out, "--pass"));
    assert_int_equal(shell("\"$GNOMON\"").status, 2);
}

static void a_mistake_gets_one_line_that_names_it(void **state) {
    static const struct {
        const char *words, *cause;
        int status;
    } mistakes[] = {{"--colour red", "--colour", 2},
                    {"--json", "--json", 2},
                    {"--time", "--time needs a value", 2},
                    {"--time nan", "'nan'", 2},
                    {"--time 1,5", "'1,5'", 2},
                    {"--size 0x10", "WIDTHxHEIGHT", 2},
                    {"--size 16000x16000", "at most", 2},
                    {"--quality best", "medium, low, high", 2},
                    {"--sun 0,0,0", "--sun", 2},
                    {"--camera 1,2,3:1,2,3", "different points", 2},
                    {"--from 2 --time 1", "--from 2 is after", 2},
                    {"--blur 2 --path forward", "--blur", 2},
                    {"--pass \"$(printf 'a\\033\\nb')\"", "'a??b'", 2},
                    {"other.glb", "one scene at a time", 2},
                    {"-o scene.gltf", "must end in .png", 2},
                    {"--animation dance", "slide", 1},
                    {"--camera side", "side", 1},
                    {"--light 1", "no light 1", 1},
                    {"-o nowhere/new.png", "No such file", 1}};
    keep_old_picture();
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        const outcome result = shell(RENDER "-o old.png %s", mistakes[i].words);
        assert_refused(&result, mistakes[i].status, mistakes[i].cause);
    }
    outcome result = shell(RENDER);
    assert_refused(&result, 2, "-o OUT.png");
    result = shell("\"$GNOMON\" paint");
    assert_refused(&result, 2, "'paint'");
    assert_old_picture_kept();
}

static void a_missing_or_broken_scene_is_named(void **state) {
    keep_old_picture();
    outcome result = shell("\"$GNOMON\" render absent.glb -o old.png");
    assert_refused(&result, 1, "absent.glb");
    result = shell("truncate -s 500 scene.gltf && " RENDER "-o old.png");
    assert_refused(&result, 1, "scene.gltf");
    assert_old_picture_kept();
}

static void a_machine_without_gl_is_told_so(void **state) {
    keep_old_picture();
    const outcome result = shell("__EGL_VENDOR_LIBRARY_FILENAMES= " RENDER "-o old.png");
    assert_refused(&result, 1, "OpenGL 3.3");
    assert_old_picture_kept();
}

// The driver's shader cache meets the limit first. Mesa's is empty, so that it is written to.
static void a_write_that_fails_leaves_the_old_picture(void **state) {
    keep_old_picture();
    const outcome result = shell("ulimit -f 1; MESA_SHADER_CACHE_DIR=cache " RENDER
                                 "--size 600x600 -o old.png; s=$?; rm -rf cache; exit $s");
    assert_refused(&result, 1, "cannot write old.png");
    assert_old_picture_kept();
}

static void a_replaced_picture_keeps_its_link_and_stays_private(void **state) {
    keep_old_picture();
    const outcome result = shell("chmod 600 old.png && ln -s old.png link.png && " RENDER
                                 "-o link.png && test -L link.png && stat -c %%a old.png");
    assert_string_equal(result.out, "600\n");
    assert_int_equal(read_picture("old.png").width, 64);
}

static void an_interrupt_leaves_only_whole_pictures(void **state) {
    write_quads((quads){0});
    const outcome result =
        shell("(while [ ! -e 3.png ] && kill -0 $$; do sleep 0.01; done; kill $$) &"
              " exec " RENDER "--from 0 --time 1000 -o %%d.png");
    assert_int_equal(result.status, -SIGTERM);
    const int frames = count_files() - 2;
    assert_true(frames >= 4);
    for (int i = 0; i < frames; i++) {
        g_autofree char *name = g_strdup_printf("%d.png", i);
        read_picture(name);
    }
}

static void a_sequence_has_every_frame_and_ends_on_time(void **state) {
    write_quads((quads){0});
    const outcome result = shell(RENDER "--from 0 --time 0.9 --fps 4 -o '100%%s %%04d.png'");
    assert_success(&result);
    assert_int_equal(count_files(), 2 + 5);
    assert_true(difference(read_picture("100%s 0002.png"), render("--pass shadow --time 0.5")) < 1);
    assert_true(difference(read_picture("100%s 0004.png"), render("--pass shadow --time 0.9")) < 1);
    assert_true(difference(read_picture("100%s 0004.png"), read_picture("100%s 0003.png")) > 2);
}

static void from_equal_to_time_is_one_frame(void **state) {
    write_quads((quads){0});
    const outcome result = shell(RENDER "--from 0.5 --time 0.5 -o f%%04d.png");
    assert_success(&result);
    assert_int_equal(count_files(), 2 + 1);
    assert_int_equal(read_picture("f0000.png").width, 64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(help_lists_commands_options_and_examples),
        IN_FOLDER(a_mistake_gets_one_line_that_names_it),
        IN_FOLDER(a_missing_or_broken_scene_is_named),
        IN_FOLDER(a_machine_without_gl_is_told_so),
        IN_FOLDER(a_write_that_fails_leaves_the_old_picture),
        IN_FOLDER(a_replaced_picture_keeps_its_link_and_stays_private),
        IN_FOLDER(an_interrupt_leaves_only_whole_pictures),
        IN_FOLDER(a_sequence_has_every_frame_and_ends_on_time),
        IN_FOLDER(from_equal_to_time_is_one_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
