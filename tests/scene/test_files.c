/* Finding the files that a scene names, and refusing what is not a file. */
#include "support.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The sample's own PNG stays, under a key that means nothing. */
static const char *with_texture(const char *uri) {
    g_autofree char *member = g_strdup_printf("\"uri\": \"%s\", \"unused\": \"data:image/png", uri);
    return edited("files/dressed.gltf", "\"uri\": \"data:image/png", member, NULL);
}

static const char *with_buffer(const char *uri) {
    g_autofree char *member = g_strdup_printf("\"uri\": \"%s\", \"unused\":", uri);
    return edited("files/triangle.gltf", "\"uri\":", member, NULL);
}

static void append_bytes(void *text, void *data, int size) {
    g_string_append_len(text, data, size);
}

enum { PNG, JPEG, BMP, TGA, IMAGE_FORMATS };

/* 32 by 32 of noise. */
static GString *encode(int format) {
    uint8_t texels[32 * 32];
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)(i * i >> 3);
    GString *bytes = g_string_new("");
    if (format == PNG) stbi_write_png_to_func(append_bytes, bytes, 32, 32, 1, texels, 0);
    if (format == JPEG) stbi_write_jpg_to_func(append_bytes, bytes, 32, 32, 1, texels, 90);
    if (format == BMP) stbi_write_bmp_to_func(append_bytes, bytes, 32, 32, 1, texels);
    if (format == TGA) stbi_write_tga_to_func(append_bytes, bytes, 32, 32, 1, texels);
    return bytes;
}

static void textures_are_found_however_they_are_spelt(void **state) {
    g_autoptr(GString) png = encode(PNG);
    write_file("Old Maps/Caf\u00E9.png", png->str, (gssize)png->len);
    write_file("50%25.png", png->str, (gssize)png->len);
    write_file("Textures/wood.png", png->str, (gssize)png->len);
    const char *uris[] = {"Old%20Maps/Caf%C3%A9.png",
                          ".\\\\old maps\\\\CAF\u00C9.PNG",
                          "Old Maps/Cafe\u0301.png",
                          "C:\\\\Users\\\\a\\\\Old Maps\\\\Caf\u00E9.png",
                          "50%25.png",
                          "wood.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(uris); i++) {
        scene_model *scene = load(with_texture(uris[i]));
        if (scene->images[0].width != 32) fail_msg("%s was not found", uris[i]);
        scene_free(scene);
    }
}

static void an_unreadable_texture_is_a_warning(void **state) {
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    write_file("packed.dds", "DDS ", -1);
    const char *cases[][2] = {{"gone.png", "gone.png is left out: No such file"},
                              {"pipe.png", "not a regular file"},
                              {"packed.dds", "not supported"},
                              {"made-up://a/b.png", "nothing is downloaded"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scene_model *scene = load(with_texture(cases[i][0]));
        assert_int_equal(scene->materials[0].color_texture.image, SCENE_NONE);
        assert_warned(scene, cases[i][1]);
        scene_free(scene);
    }
}

static void a_broken_image_is_refused(void **state) {
    for (int format = 0; format < IMAGE_FORMATS; format++) {
        g_autoptr(GString) bytes = encode(format);
        write_file("whole", bytes->str, (gssize)bytes->len);
        scene_free(load(with_texture("whole")));
        write_file("cut", bytes->str, (gssize)bytes->len - 100);
        assert_refused(with_texture("cut"), "image cut is truncated or corrupt");
    }
    write_file("words.png", "not a picture", -1);
    assert_refused(with_texture("words.png"), "image words.png is corrupt");
    g_autoptr(GString) spoilt = encode(PNG);
    spoilt->str[spoilt->len / 2] ^= 1;
    write_file("spoilt.png", spoilt->str, (gssize)spoilt->len);
    assert_refused(with_texture("spoilt.png"), "checksum is wrong");
    g_autoptr(GString) wide = encode(PNG);
    wide->str[18] = 0x7F; /* the third byte of the width */
    write_file("wide.png", wide->str, (gssize)wide->len);
    assert_refused(with_texture("wide.png"), "the limit is 16384 a side");
}

static void only_regular_local_files_are_read(void **state) {
    assert_int_equal(mkfifo("pipe.glb", 0600), 0);
    assert_int_equal(symlink("pipe.glb", "link.bin"), 0);
    assert_refused("pipe.glb", "not a regular file");
    assert_refused(with_buffer("link.bin"), "not a regular file");
    assert_refused(with_buffer("made-up://a/b.bin"), "nothing is downloaded");
    assert_refused(with_buffer("gone.bin"), "needs gone.bin: No such file");
    assert_refused("gone.glb", "No such file");
    assert_refused(".", "folder");
}

static void files_that_are_no_scene_are_named(void **state) {
    write_file("empty.obj", "", 0);
    assert_refused("empty.obj", "empty");
    assert_int_equal(truncate("empty.obj", 2000000001), 0);
    assert_refused("empty.obj", "limit of 2 GB");
    assert_int_equal(rename("empty.obj", "long.gltf"), 0);
    assert_int_equal(truncate("long.gltf", (256 << 20) + 1), 0);
    assert_refused("long.gltf", "bytes of JSON; the limit is 268435456");
    write_file("scene.blend", "BLENDER", -1);
    assert_refused("scene.blend", "not a .gltf");
    write_file("pointer.glb", "version https://git-lfs", -1);
    assert_refused("pointer.glb", "Git LFS");
}

static void names_cannot_steer_a_terminal(void **state) {
    scene_model *scene =
        load(edited("files/triangle.gltf", "only", "a\\u001b[2J\\n\\u009b\\u202e\xFF\u00E9", NULL));
    assert_string_equal(scene->nodes[0].name, "a?[2J???\uFFFD\u00E9");
    scene_free(scene);
    assert_refused(with_buffer("x\\u001b\\ny"), "needs x??y:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_are_found_however_they_are_spelt),
        cmocka_unit_test(an_unreadable_texture_is_a_warning),
        cmocka_unit_test(a_broken_image_is_refused),
        cmocka_unit_test(only_regular_local_files_are_read),
        cmocka_unit_test(files_that_are_no_scene_are_named),
        cmocka_unit_test(names_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
