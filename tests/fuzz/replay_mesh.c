/* Runs the mesh fuzz target, which aborts on a fault, over its seeds and damaged copies of them. */
#include "mesh.h"
#include "random.h"
#include "unit.h"
#include <glib.h>

static void seeds_are_meshes_and_survive_damage(void **state) {
    g_autoptr(GDir) directory = g_dir_open(".", 0, NULL);
    assert_non_null(directory);
    int refused = 0;
    for (const char *name; (name = g_dir_read_name(directory));) {
        char *bytes = NULL;
        gsize size = 0;
        assert_true(g_file_get_contents(name, &bytes, &size, NULL));
        assert_true(try_mesh((uint8_t *)bytes, size));
        dice die = {size};
        for (int i = 0; i < 200; i++) {
            char *byte = &bytes[random_below(&die, i % 2 ? (int)size : 32)], was = *byte;
            *byte = (char)(random_below(&die, 256) - 128);
            refused += !try_mesh((uint8_t *)bytes, size);
            *byte = was;
        }
        g_free(bytes);
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_are_meshes_and_survive_damage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
