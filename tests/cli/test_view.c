// The viewer, in a real window on a private Xvfb, driven by real key and mouse events.
#include "quads.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 };

static GPid server, viewer;
static FILE *messages; // the viewer's stderr
static char window[32];

static GPid spawn(char **words, FILE **output, bool from_stderr) {
    GPid pid = 0;
    int pipe = -1;
    assert_true(g_spawn_async_with_pipes(
        NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &pid, NULL,
        from_stderr ? NULL : &pipe, from_stderr ? &pipe : NULL, NULL));
    *output = fdopen(pipe, "r");
    return pid;
}

static void stop(GPid *pid) {
    if (*pid && kill(*pid, SIGTERM) == 0) waitpid(*pid, NULL, 0);
    *pid = 0;
}

static void xdotool(const char *commands) {
    const outcome result = shell("timeout %d xdotool %s", PATIENCE_SECONDS, commands);
    assert_success(&result);
    if (result.out[0]) g_snprintf(window, sizeof window, "%s", g_strchomp((char *)result.out));
}

static void start_server(void) {
    FILE *number = NULL;
    char display[16] = ":";
    server = spawn((char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "800x800x24", "-nolisten",
                              "tcp", "-terminate", "10", NULL},
                   &number, false);
    assert_non_null(fgets(display + 1, sizeof display - 1, number));
    assert_int_equal(fclose(number), 0);
    g_setenv("DISPLAY", g_strchomp(display), TRUE);
}

static void await_message(const char *part) {
    char line[4096] = "";
    alarm(PATIENCE_SECONDS);
    while (!strstr(line, part))
        if (!fgets(line, sizeof line, messages)) fail_msg("the viewer ended with: %s", line);
    alarm(0);
}

static picture screenshot(void) {
    xdotool("key F12");
    await_message("saved gnomon-001.png");
    const picture p = read_picture("gnomon-001.png");
    assert_int_equal(remove("gnomon-001.png"), 0);
    return p;
}

// The window is at the screen's corner, with 80 pixels to a unit of the ground.
static void open_viewer(char *api) {
    write_quads((quads){0});
    start_server();
    viewer = spawn((char *[]){GNOMON_PROGRAM, "view", "scene.gltf", "--size", "640x640", "--pass",
                              "shadow", "--api", api, NULL},
                   &messages, true);
    xdotool("search --sync --onlyvisible --name 'scene.gltf - gnomon'");
    xdotool("mousemove 500 500");
}

static void close_viewer(void) {
    int status = -1;
    xdotool("key Escape");
    assert_int_equal(waitpid(viewer, &status, 0), viewer);
    viewer = 0;
    assert_int_equal(status, 0);
}

static int tear_down(void **state) {
    stop(&viewer);
    stop(&server);
    if (messages) (void)fclose(messages);
    messages = NULL;
    return leave_folder(state);
}

static void assert_shade(picture p, double dark_x, double lit_x, double z) {
    assert_color(p, dark_x, z, 0, 0, 0);
    assert_color(p, lit_x, z, 255, 255, 255);
}

static void keys_and_clicks_change_what_is_shown(void **state) {
    open_viewer("gl");
    const picture first = screenshot();
    assert_shade(first, 0.8, 1.2, 0.5);
    assert_true(pixel(first, 12, 12)[0] < 100);        // the panel
    xdotool("mousemove 100 82 click 1 click 1 key h"); // on the row of the pass
    assert_color(screenshot(), 0, 0, 128, 255, 128);
    xdotool("key shift+p shift+p");
    assert_true(difference(screenshot(), render("--pass shadow --size 640x640")) < 0.01);
    xdotool("key k k k k k k k k k k k k k k");
    assert_in_range(over(screenshot(), 1.1, 0)[0], 140, 235);
    close_viewer();
}

static void time_is_scrubbed_stepped_and_played(void **state) {
    open_viewer("gles");
    xdotool("mousemove 100 632 mousedown 1 mousemove 320 600 mouseup 1 key h");
    assert_shade(screenshot(), 1.95, 2.05, 0);
    xdotool("key Right Right Right");
    const picture paused = screenshot();
    assert_shade(paused, 2.15, 2.25, 0);
    xdotool("key space");
    screenshot();
    assert_true(difference(paused, screenshot()) + difference(paused, screenshot()) > 0);
    close_viewer();
}

static void the_mouse_moves_the_light_and_the_camera(void **state) {
    open_viewer("gl");
    xdotool("key h");
    const picture first = screenshot();
    xdotool("keydown shift mousedown 1 mousemove 580 500 mouseup 1 keyup shift");
    assert_shade(screenshot(), 1.9, -0.1, 0);
    xdotool("click 4 click 4");
    assert_shade(screenshot(), 2.5, 2.7, 0);
    xdotool("mousedown 1 mousemove 500 400 mouseup 1");
    const picture turned = screenshot();
    assert_true(difference(first, turned) > 1);
    xdotool("keydown d");
    screenshot();
    xdotool("keyup d");
    assert_true(difference(turned, screenshot()) > 0);
    xdotool("key c");
    assert_true(difference(first, screenshot()) < 0.5);
    xdotool("mousedown 3 mousemove 500 557 mouseup 3"); // lowers the sun by 45 degrees
    const picture low = screenshot();
    assert_color(low, 0, 0, 255, 255, 255);
    assert_int_equal(over(low, 0, 2)[0] + over(low, 0, -2)[0], 255);
    close_viewer();
}

static void the_window_splits_and_resizes(void **state) {
    open_viewer("gl");
    xdotool("key h k k k k k k k k k k k k k k t"); // a wide sun, with hard shadows
    xdotool("key shift+v");                         // against soft
    picture p = screenshot();
    assert_color(p, -1.1, 0, 255, 255, 255);
    assert_in_range(over(p, 1.1, 0)[0], 140, 235);

    g_autofree char *resize = g_strdup_printf("windowsize --sync %s 520 520", window);
    xdotool(resize);
    assert_int_equal(screenshot().width, 520);
#ifdef GNOMON_EMBREE
    xdotool("key v v");
    for (int tries = 0; over(p = screenshot(), 3, 0)[0] != 255; tries++) assert_true(tries < 200);
    assert_in_range(over(p, 1.1, 0)[0], 140, 235);
#endif
    close_viewer();
}

static void a_changed_file_is_reloaded_unless_it_is_broken(void **state) {
    open_viewer("gl");
    xdotool("key h");
    screenshot();
    write_quads((quads){.card = MORPHED_TO_X_MINUS_2});
    await_message("loaded scene.gltf");
    assert_shade(screenshot(), -2, 0, 0);
    assert_true(g_file_set_contents("scene.gltf", "{", -1, NULL));
    await_message("kept the old scene");
    assert_shade(screenshot(), -2, 0, 0);
    close_viewer();
}

static void with_no_display_it_says_so(void **state) {
    const outcome result = shell("\"$GNOMON\" view");
    assert_refused(&result, 1, "cannot open a window");
}

#define ON_SCREEN(test) cmocka_unit_test_setup_teardown(test, enter_empty_folder, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {ON_SCREEN(keys_and_clicks_change_what_is_shown),
                                       ON_SCREEN(time_is_scrubbed_stepped_and_played),
                                       ON_SCREEN(the_mouse_moves_the_light_and_the_camera),
                                       ON_SCREEN(the_window_splits_and_resizes),
                                       ON_SCREEN(a_changed_file_is_reloaded_unless_it_is_broken),
                                       IN_FOLDER(with_no_display_it_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
