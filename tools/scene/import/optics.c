/* FBX's cameras and lights. Each gets a node of its own that turns it to look down -Z. */
#include "import.h"

#include <math.h>

/* Returns NULL if the owner is not in the tree. */
static scene_node *add_aimed_node(importer *in, const char *owner_name,
                                  struct aiVector3D direction) {
    const import_node *owner = import_find_node(in, owner_name);
    if (!owner) return NULL;
    scene_node node = scene_default_node();
    node.parent = owner->node;
    scene_node_look_at(&node, (double[3]){0}, (double[]){direction.x, direction.y, direction.z});
    int index = scene_add_node(in->scene, &node);
    return &in->scene->nodes[index];
}

static void read_camera(importer *in, const struct aiCamera *source) {
    /* From 5.3 on, Assimp gives half of the angle. */
    float half_width = tanf(source->mHorizontalFOV / (import_assimp_is_before(5, 3) ? 2.0f : 1.0f));
    /* Modelling programs leave the far plane at defaults that cut a scene off. */
    scene_camera camera = {.name = reader_name(in->reader, source->mName.data),
                           .yfov = 2 * atanf(half_width / source->mAspect),
                           .znear = (float)(source->mClipPlaneNear * in->unit)};
    const char *fault = reader_camera_fault(&camera);
    if (fault) reader_warn(in->reader, "camera \"%s\" is ignored: it %s", camera.name, fault);
    scene_node *node = fault ? NULL : add_aimed_node(in, source->mName.data, source->mLookAt);
    if (node) node->camera = scene_add_camera(in->scene, &camera);
}

static void read_light(importer *in, const struct aiLight *source) {
    const float rgb[] = {source->mColorDiffuse.r, source->mColorDiffuse.g, source->mColorDiffuse.b};
    scene_light light = {.name = reader_name(in->reader, source->mName.data),
                         .intensity = fmaxf(fmaxf(rgb[0], rgb[1]), fmaxf(rgb[2], 0)),
                         .size = SCENE_UNSIZED};
    if (!reader_all_finite(rgb, 3))
        reader_fail(in->reader, "light \"%s\" has a number that is NaN or infinite", light.name);
    for (int i = 0; i < 3; i++)
        light.color[i] = light.intensity > 0 ? fmaxf(rgb[i], 0) / light.intensity : 1;

    if (source->mType == aiLightSource_DIRECTIONAL) {
        light.type = SCENE_SUN;
    } else if (source->mType == aiLightSource_POINT) {
        light.type = SCENE_POINT;
    } else if (source->mType == aiLightSource_SPOT && source->mAngleOuterCone > 0) {
        light.type = SCENE_SPOT; /* FBX gives whole angles */
        light.cone = fminf(source->mAngleOuterCone / 2, (float)G_PI);
        light.inner_cone = fminf(fmaxf(source->mAngleInnerCone / 2, 0), light.cone);
    } else {
        reader_warn(in->reader, "light \"%s\" is ignored: it is no sun, spot or point", light.name);
        return;
    }
    scene_node *node = add_aimed_node(in, source->mName.data, source->mDirection);
    if (node) node->light = scene_add_light(in->scene, &light);
}

void import_cameras_and_lights(importer *in) {
    for (unsigned i = 0; i < in->source->mNumCameras; i++) read_camera(in, in->source->mCameras[i]);
    for (unsigned i = 0; i < in->source->mNumLights; i++) read_light(in, in->source->mLights[i]);
}
