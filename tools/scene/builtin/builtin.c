#include "builtin.h"

#include "paint.h"
#include "parts.h"

static int add_camera(scene_model *scene, const char *name, float yfov) {
    scene_node node = scene_default_node();
    node.name = name;
    node.camera = scene_add_camera(
        scene, &(scene_camera){.name = name, .yfov = yfov, .znear = 0.3f, .zfar = 200});
    return scene_add_node(scene, &node);
}

static int add_sun(scene_model *scene) {
    scene_node node = scene_default_node();
    node.name = "sun";
    node.light = scene_add_light(scene, &(scene_light){.name = "sun",
                                                       .type = SCENE_SUN,
                                                       .color = {1, 0.82f, 0.61f},
                                                       .intensity = 5,
                                                       .size = 2 * SCENE_SUN_SIZE /* hazy */});
    return scene_add_node(scene, &node);
}

scene_model *scene_builtin(void) {
    scene_model *scene = scene_create();
    workshop shop = {.scene = scene};
    pen p = pen_start(&shop);
    paint_materials(scene);
    build_chapel(p);
    build_yard(p);
    build_plants(p);
    build_land(p);

    cast cast;
    cast.camera = add_camera(scene, "yard", glm_rad(40));
    cast.sun = add_sun(scene);
    cast.lantern = build_lantern(p);
    cast.bell = build_bell(p);
    cast.first_joint = build_pilgrim(p);
    int nave = add_camera(scene, "nave", glm_rad(64));
    scene_node_look_at(&scene->nodes[nave], (double[]){4.6, 2.3, 2.4},
                       (double[]){-2.0, 1.15, -1.1});
    build_clips(scene, &cast);
    return scene;
}
