/* Runs the glTF fuzz target, which aborts on a fault, over its seeds. */
#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void seeds_survive_being_cut_short(void **state) {
    enum { STEP = 7 };
    g_autoptr(GDir) directory = g_dir_open(".", 0, NULL);
    assert_non_null(directory);
    int files = 0;
    for (const char *name; (name = g_dir_read_name(directory)); files++) {
        g_autofree char *bytes = NULL;
        gsize size = 0;
        assert_true(g_file_get_contents(name, &bytes, &size, NULL));
        for (size_t cut = size % STEP; cut <= size; cut += STEP) {
            g_autofree uint8_t *exact = g_memdup2(bytes, cut);
            LLVMFuzzerTestOneInput(exact, cut);
        }
    }
    assert_true(files > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_survive_being_cut_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
