/* Bad glTF gets one line that names the cause. */
#include "scene/reader.h"
#include "support.h"

#include <signal.h>

#define MESH "\"mesh\": 0"

static void each_fault_is_named(void **state) {
    static const char *const CASES[][4] = {
        {"triangle", "\"2.0\"", "\"1.0\"", "version 1.0"},
        {"triangle", "\"scene\": 0", "\"extensionsRequired\": [\"KHR_texture_basisu\"]",
         "KHR_texture_basisu"},
        {"triangle", MESH, "\"mesh\": NaN", "line 7"},
        {"triangle", MESH, "\"mesh\": 1", "nodes[0].mesh is index 1"},
        {"triangle", MESH, "\"mesh\": -1", "not a whole number"},
        {"triangle", MESH, "\"mesh\": \"0\"", "not a number"},
        {"triangle", MESH, "\"camera\": null", "no triangle mesh"},
        {"triangle", MESH, MESH ", \"children\": [0]", "cycle"},
        {"triangle", MESH, MESH ", \"scale\": [1, 1e999, 1]", "scale[1] is infinite"},
        {"triangle", MESH, MESH ", \"scale\": [1, 1e30, 1]", "a position is infinite or past"},
        {"triangle", MESH, MESH ", \"scale\": [1, 1]", "has 2 numbers, not 3"},
        {"triangle", "\"count\": 3", "\"count\": 2", "uses vertex 2"},
        {"triangle", "\"count\": 3", "\"count\": 4", "accessors[0] runs past"},
        {"triangle", "\"count\": 3", "\"count\": 4294967299", "not a whole number"},
        {"triangle", "\"count\": 3", "\"count\": 67108865", "the limit is 67108864"},
        {"triangle", "\"bufferView\": 0, \"componentType\": 5126, \"count\": 3",
         "\"componentType\": 5126, \"count\": 60000000", "256 times its size"},
        {"triangle", "\"byteOffset\": 36", "\"byteOffset\": 2147483647",
         "bufferViews[1] runs past"},
        {"triangle", "\"byteLength\": 44", "\"byteLength\": 45", "truncated"},
        {"triangle", "5123", "5126", "not a type for indices"},
        {"triangle", "VEC3", "VEC2", "has 2 components"},
        {"triangle", "base64,AAAAAAAA", "base64,AADAfwAA", "NaN"},
        {"animated", "\"joints\": [2, 3]", "\"joints\": [2]", "uses joint 1"},
        {"animated", "\"STEP\"", "\"CUBICSPLINE\"", "its keys need 6"},
        {"animated", "\"translation\": [0, 1, 0]", "\"children\": [2]", "cycle"},
        {"animated", "CAPwAAQEAA", "CAPwAAQH8A", "seconds in a clip"},
        {"geometry", "\"count\": 2, \"indices\"", "\"count\": 4, \"indices\"", "more elements"},
        {"geometry", "\"count\": 2, \"type\"", "\"count\": 3, \"type\"", "different counts"},
        {"dressed", "\"yfov\": 1", "\"yfov\": 0", "field of view"},
        {"dressed", "\"zfar\": 10", "\"zfar\": 0", "far plane"},
        {"dressed", "\"radius\": 0", "\"radius\": -1", "radius is negative"},
        {"dressed", "\"offset\": [10, 20], \"rotation\": 1.5707963267948966, \"scale\": [2, 3]",
         "\"offset\": [3e38, 0], \"scale\": [3e38, 1]", "makes infinite"},
        {"dressed", "\"intensity\": 20", "\"intensity\": 3e38", "light 1 has a brightness"},
        {"dressed", "\"intensity\": 20", "\"intensity\": 1e-40", "light 1 has a brightness"},
        {"draco", "base64,RFJB", "base64,AAAA", "corrupt data"},
        {"meshopt", "\"byteStride\": 2,", "\"byteStride\": 3,", "do not allow"},
        {"meshopt", "\"count\": 4, \"mode\"", "\"count\": 4000, \"mode\"", "corrupt data"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *name = g_strdup_printf("files/%s.gltf", CASES[i][0]);
        assert_refused(edited(name, CASES[i][1], CASES[i][2], NULL), CASES[i][3]);
    }
}

static void a_truncated_file_is_named(void **state) {
    const char *names[] = {"files/triangle.glb", "files/triangle.gltf"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(GString) bytes = read_sample(names[i]);
        for (size_t cut = 5; cut < bytes->len - 2; cut += 37) {
            write_file("cut.glb", bytes->str, (gssize)cut);
            assert_refused("cut.glb", "truncated");
        }
    }
}

/* The triangle's node, under a chain of parents that each hold a light or not. */
static const char *nested(int parents, bool lit) {
    g_autoptr(GString) nodes = g_string_new(MESH "}");
    for (int i = 0; i < parents; i++)
        g_string_append_printf(nodes, ", {\"children\": [%d]%s}", i,
                               lit ? ", \"extensions\": {\"KHR_lights_punctual\": {\"light\": 0}}"
                                   : "");
    return edited(
        "files/triangle.gltf", MESH "}", nodes->str, "\"scenes\"", "\"unused\"", "\"scene\": 0",
        "\"extensions\": {\"KHR_lights_punctual\": {\"lights\": [{\"type\": \"point\"}]}}", NULL);
}

static void limits_hold_exactly(void **state) {
    scene_free(load(nested(SCENE_MAX_NESTING - 1, false)));
    assert_refused(nested(SCENE_MAX_NESTING, false), "4097 levels of nodes; the limit is 4096");
    scene_free(load(nested(SCENE_MAX_LIGHTS, true)));
    assert_refused(nested(SCENE_MAX_LIGHTS + 1, true), "1025 lights; the limit is 1024");
    assert_refused(
        edited("files/triangle.gltf", MESH,
               MESH
               ", \"extensions\": {\"EXT_mesh_gpu_instancing\": {\"attributes\": {\"SCALE\": 2}}}",
               "\"SCALAR\"}", "\"SCALAR\"}, {\"count\": 4000001}", NULL),
        "4000001 instances");
}

/* The JSON never ends, so this is found before it is parsed. */
static void too_many_nodes_are_refused_from_the_text(void **state) {
    g_autoptr(GString) text = g_string_new("{\"nodes\": [");
    for (int i = 0; i <= SCENE_MAX_INSTANCES; i++) g_string_append(text, "{\"mesh\" :0},");
    write_file("crowd.gltf", text->str, (gssize)text->len);
    assert_refused("crowd.gltf", "4000001 instances");
}

static void crash(scene_reader *reader, reader_bytes file) {
    raise(SIGSEGV);
}

static void hoard(scene_reader *reader, reader_bytes file) {
    for (int megabytes = 0; megabytes < 1000; megabytes++) {
        memset(reader_defer(reader, g_malloc(1 << 20), g_free), 1, 1 << 20);
        g_usleep(100);
    }
}

static void a_decoder_that_runs_wild_costs_only_a_message(void **state) {
    reader_format *formats[] = {crash, hoard};
    const char *causes[] = {"its reader stopped", "far more memory"};
    for (int i = 0; i < 2; i++) {
        scene_error error;
        assert_null(
            reader_run_isolated(NULL, formats[i], (reader_bytes){(const uint8_t *)"x", 1}, &error));
        assert_non_null(strstr(error.text, causes[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(a_truncated_file_is_named),
        cmocka_unit_test(limits_hold_exactly),
        cmocka_unit_test(too_many_nodes_are_refused_from_the_text),
        cmocka_unit_test(a_decoder_that_runs_wild_costs_only_a_message),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
