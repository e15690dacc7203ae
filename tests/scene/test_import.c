/* FBX and OBJ, and what Assimp alone would get wrong. */
#include "support.h"

#include <stb_image_write.h>

static const char *obj(const char *text) {
    write_file("model.obj", text, -1);
    return "model.obj";
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static void fbx_becomes_y_up_metres_with_its_geometric_transform(void **state) {
    scene_pose *pose = load_posed(edited("fbx/rig.fbx", NULL), NULL, 0);
    ASSERT_CORNERS(pose, 0, 5, 0, 0, 6, 0, 0, 5, 3, -2);
    assert_int_equal(pose->scene->warning_count, 0);
    close_pose(pose);
}

static void fbx_skins_and_shapes_play(void **state) {
    scene_pose *pose = load_posed(edited("fbx/rig.fbx", NULL), "hoist", 0.5);
    ASSERT_CORNERS(pose, 0, 5, 0, 0, 8, 0.5, 0, 5, 3.5, -3);
    ASSERT_FLOATS(&pose->scene->clips[0].duration, 1);
    close_pose(pose);
}

static void fbx_curves_are_followed_between_keys(void **state) {
    const struct {
        const char *flags, *tangents;
        double rise; /* at a quarter of a second */
    } cases[] = {{"{ a: 8 }", "0,0,0,0 }", 0.15625},
                 {"{ a: 8 }", "1092616192,0,0,0 }", 0.15625 + 0.140625}, /* a slope of 10.0f */
                 {"{ a: 50331656 }", "0,0,0,0 }", 0.25},                 /* tangents of no length */
                 {"{ a: 2 }", "0,0,0,0 }", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path =
            edited("fbx/rig.fbx", "{ a: 4 }", cases[i].flags, "0,0,0,0 }", cases[i].tangents, NULL);
        scene_pose *pose = load_posed(path, "hoist", 0.25);
        ASSERT_CORNERS(pose, 0, 5, 0, 0, 7, cases[i].rise, 0, 5, 3 + cases[i].rise, -2.5);
        close_pose(pose);
    }
}

/* The bone's own keys are 0 at the start, so playing must not move it from its rest. */
static void a_keyed_joint_keeps_its_orientation(void **state) {
    const char *path = edited("fbx/rig.fbx", "\"A\",0,0,0",
                              "\"A\",7,0,0\n"
                              "P: \"PreRotation\", \"Vector3D\", \"Vector\", \"\",0,0,90\n"
                              "P: \"PostRotation\", \"Vector3D\", \"Vector\", \"\",90,0,0",
                              NULL);
    const char *clips[] = {NULL, "hoist"};
    for (int i = 0; i < 2; i++) {
        scene_pose *pose = load_posed(path, clips[i], 0);
        ASSERT_CORNERS(pose, 0, 5, 0, 0, 0.7, 0, -6, -2.3, -2, -5);
        close_pose(pose);
    }
}

/* The binary sample is the text one with a cubic curve, and a first shape that has two offsets,
 * weighted 50% and 0%. */
static void binary_fbx_is_mended_too(void **state) {
    scene_pose *pose = load_posed(edited("fbx/rig_binary.fbx", NULL), "hoist", 0.25);
    ASSERT_CORNERS(pose, 0, 5, 0, 0, 6.5, 0.15625, 0, 5, 3.15625, -2.5);
    assert_int_equal(pose->scene->warning_count, 0);
    close_pose(pose);
}

static void fbx_cameras_and_lights_face_their_own_axes(void **state) {
    scene_pose *pose = load_posed(edited("fbx/rig.fbx", NULL), NULL, 0);
    ASSERT_FLOATS(pose->cameras[0].view, 0, 0, -1);
    ASSERT_FLOATS(&pose->cameras[0].camera.yfov, 2 * atan(0.5));
    ASSERT_FLOATS(&pose->cameras[0].camera.znear, 0.1);
    ASSERT_FLOATS(pose->lights[0].direction, 0, 0, 1);
    ASSERT_FLOATS(&pose->lights[0].light.cone, G_PI / 6);
    close_pose(pose);
}

static void fbx_losses_are_reported(void **state) {
    const char *cases[][3] = {
        {"{ a: 100 }", "{ a: 40 }", "blend shapes"},
        {"{ a: 4 }", "{ a: 520 }", "TCB"},
        {"Version: 101", "SkinningType: \"DualQuaternion\"", "dual quaternion"},
        {"Model::lamp", "Model::eye", "several nodes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scene_model *scene = load(edited("fbx/rig.fbx", cases[i][0], cases[i][1], NULL));
        assert_warned(scene, cases[i][2]);
        scene_free(scene);
    }
}

static void bad_fbx_is_refused(void **state) {
    assert_refused(edited("fbx/rig.fbx", "FBXVersion: 7400", "FBXVersion: 6100", NULL), "FBX 6.1");
    assert_refused(edited("fbx/rig.fbx", "0,20,30", "0,nan,30", NULL), "NaN");
    assert_refused(edited("fbx/rig.fbx", "0,1,-3", "0,1,-9", NULL), "corrupt");
    assert_refused(edited("fbx/rig.fbx", "C: \"OO\",10,11", "", NULL), "no triangle mesh");
    assert_refused(edited("fbx/rig.fbx", "C: \"OO\",11,0",
                          "C: \"OO\",11,0\nC: \"OO\",12,11\nC: \"OO\",11,12", NULL),
                   "the nodes form a cycle");
    /* The link from node 11 to the root, turned back on that node. */
    g_autoptr(GString) binary = read_sample("fbx/rig_binary.fbx");
    static const char LINK[] = "OOL\x0B\0\0\0\0\0\0\0L";
    for (size_t at = 0; at + sizeof LINK < binary->len; at++)
        if (memcmp(binary->str + at, LINK, sizeof LINK) == 0)
            binary->str[at + sizeof LINK - 1] = 11;
    write_file("cycle.fbx", binary->str, (gssize)binary->len);
    assert_refused("cycle.fbx", "the nodes form a cycle");
    g_autoptr(GString) text = read_sample("fbx/rig.fbx");
    for (size_t cut = 200; cut < text->len - 2; cut += 211) {
        write_file("cut.fbx", text->str, (gssize)cut);
        assert_refused("cut.fbx", "truncated");
    }
}

static void untidy_obj_reads_as_the_clean_file(void **state) {
    const char *texts[] = {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                           "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3",
                           "v 0 0 0\rv 1 0 0\rv 0 1 0\rf -3 -2 -1\r",
                           "# C:\\models\\\n  v 0 0 0\n\tv 1 .0 0 # 2 3\nv 0 \\\n1 0\n f 1 2 3 \n",
                           "v 0 0 0 1 1 1 1\nv 1 0 0 1 1 1 1\nv 0 1 0 1 1 1 1\nf 1 2 3\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        scene_pose *pose = load_posed(obj(texts[i]), NULL, 0);
        ASSERT_CORNERS(pose, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
        close_pose(pose);
    }
}

static void obj_colours_stay_with_their_vertices(void **state) {
    scene_model *scene = load(obj("v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nf 1 2 3\n"));
    ASSERT_FLOATS(scene->primitives[0].colors, 1, 1, 1, 1, 1, 0.21404, 0, 1, 1, 1, 1, 1);
    scene_free(scene);
}

static void obj_corners_are_joined(void **state) {
    scene_model *scene = load(obj(TRIANGLE "v 1 1 0\nf 1 2 3\nf 2 4 3\n"));
    assert_int_equal(scene->primitives[0].vertex_count, 4);
    scene_free(scene);
}

static void obj_objects_stay_apart_and_keep_the_material(void **state) {
    write_file("red.mtl", "newmtl red\nKd 1 0 0\n", -1);
    scene_model *scene =
        load(obj("mtllib red.mtl\n" TRIANGLE "o a\nusemtl red\nf 1 2 3\no b\nf 3 2 1\n"));
    assert_int_equal(scene->primitive_count, 2);
    ASSERT_FLOATS(scene->materials[scene->primitives[1].material].color, 1, 0, 0, 1);
    scene_free(scene);
}

static void mtl_masks_become_alpha(void **state) {
    assert_true(stbi_write_png("leaf.png", 1, 1, 3, "\x10\x20\x30", 0));
    assert_true(stbi_write_png("holes.png", 2, 1, 1, "\x00\xFF", 0));
    write_file("My Leaves.mtl",
               "\xEF\xBB\xBFnewmtl a\r\n  Kd 0 0 0\r\n  map_Kd .\\LEAF.png \r\n  map_d holes.png",
               -1);
    scene_model *scene =
        load(obj("mtllib my leaves.MTL\n" TRIANGLE "vt 0.25 0.25\nusemtl a\nf 1/1 2/1 3/1\n"));
    const scene_material *material = &scene->materials[scene->primitives[0].material];
    assert_int_equal(material->alpha_mode, SCENE_MASK);
    ASSERT_FLOATS(material->color, 1, 1, 1, 1);
    ASSERT_FLOATS(scene->primitives[0].uvs, 0.25, 0.75);
    assert_memory_equal(scene->images[material->color_texture.image].rgba,
                        "\x10\x20\x30\x00\x10\x20\x30\xFF", 8);
    assert_int_equal(scene->warning_count, 0);
    scene_free(scene);
}

static void a_missing_mtl_is_a_warning(void **state) {
    scene_model *scene = load(obj("mtllib gone.mtl\n" TRIANGLE "f 1 2 3\n"));
    assert_warned(scene, "gone.mtl");
    scene_free(scene);
}

static void bad_obj_is_refused(void **state) {
    assert_refused(obj(TRIANGLE "f 1 2"), "line 4 is truncated");
    assert_refused(obj("v 0 0\n" TRIANGLE "f 1 2 3"), "line 1 is truncated");
    assert_refused(obj(TRIANGLE "v nan 0 0\nf 1 2 4\n"), "line 4 has a value");
    assert_refused(obj(TRIANGLE "v 1e99 0 0\nf 1 2 4\n"), "infinite");
    assert_refused(obj(TRIANGLE "vt 0 -nan\nf 1 2 3\n"), "line 4 has a value");
    assert_refused(obj(TRIANGLE "f 1 2 9\n"), "line 4 uses vertex 9 of 3");
    assert_refused(obj(TRIANGLE "vt 0 0\nf 1/1 2/2 3/1\n"), "texture coordinate 2 of 1");
    assert_refused(obj(TRIANGLE "f 1//1 2//1 3//1\n"), "normal 1 of 0");
    assert_refused(obj(TRIANGLE "f -4 1 2\n"), "corner 1 has a bad");
    assert_refused(obj(TRIANGLE "f 1 2 4294967299\n"), "vertex 4294967299 of 3");
    assert_refused(obj(TRIANGLE), "3 vertices and no faces");
}

static void an_obj_cut_anywhere_is_refused_or_warned_of(void **state) {
    static const char WHOLE[] = TRIANGLE "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n"
                                         "v 1 1 -1e-1\nvt 1 1\nvn 0 1 0\nf 2/1/1 4/2/2 3/1/1";
    const size_t first_part = (size_t)(strstr(WHOLE, "\nv 1 1") - WHOLE);
    for (size_t cut = 1; cut < sizeof WHOLE; cut++) {
        write_file("cut.obj", WHOLE, (gssize)cut);
        scene_error error;
        scene_model *scene = scene_load("cut.obj", &error);
        const bool valid = cut == first_part || cut == first_part + 1 || !WHOLE[cut];
        if (valid)
            assert_true(scene && scene->warning_count == 0);
        else if (scene)
            assert_warned(scene, "may be truncated");
        else if (!strstr(error.text, "truncated") && !strstr(error.text, "cut short"))
            fail_msg("%s", error.text);
        if (scene && cut > (size_t)(strrchr(WHOLE, '\n') + 1 - WHOLE)) assert_true(valid);
        scene_free(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fbx_becomes_y_up_metres_with_its_geometric_transform),
        cmocka_unit_test(fbx_skins_and_shapes_play),
        cmocka_unit_test(fbx_curves_are_followed_between_keys),
        cmocka_unit_test(a_keyed_joint_keeps_its_orientation),
        cmocka_unit_test(binary_fbx_is_mended_too),
        cmocka_unit_test(fbx_cameras_and_lights_face_their_own_axes),
        cmocka_unit_test(fbx_losses_are_reported),
        cmocka_unit_test(bad_fbx_is_refused),
        cmocka_unit_test(untidy_obj_reads_as_the_clean_file),
        cmocka_unit_test(obj_colours_stay_with_their_vertices),
        cmocka_unit_test(obj_corners_are_joined),
        cmocka_unit_test(obj_objects_stay_apart_and_keep_the_material),
        cmocka_unit_test(mtl_masks_become_alpha),
        cmocka_unit_test(a_missing_mtl_is_a_warning),
        cmocka_unit_test(bad_obj_is_refused),
        cmocka_unit_test(an_obj_cut_anywhere_is_refused_or_warned_of),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
