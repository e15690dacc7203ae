/* Clips. Channels are bound to nodes by index, since names repeat. */
#include "../pose_state.h"
#include "gltf.h"

/* Returns false if the channel moves nothing that the scene has. */
static bool read_target(gltf *g, const cJSON *target, scene_channel *channel) {
    static const char *const PATHS[] = {"translation", "rotation", "scale", "weights", NULL};
    channel->node = gltf_index(g, gltf_member(target, "node"), g->nodes.count);
    if (channel->node == SCENE_NONE) {
        reader_warn(g->reader, "animations of anything but nodes are ignored");
        return false;
    }
    gltf_require(g, target, "path");
    channel->path = (scene_path)gltf_choice(g, target, "path", PATHS);
    return channel->path != SCENE_WEIGHTS || scene_node_morph_count(g->scene, channel->node) > 0;
}

/* ordered tells of each accessor whether its times have been checked. */
static void read_keys(gltf *g, const cJSON *sampler, bool *ordered, scene_channel *channel) {
    static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    channel->interpolation =
        (scene_interpolation)gltf_choice(g, sampler, "interpolation", INTERPOLATIONS);
    const cJSON *input = gltf_require(g, sampler, "input");
    gltf_floats times = gltf_read_floats(g, input, 1);
    if (times.count == 0) gltf_fail(g, input, "has no keys");
    for (int i = 1; !ordered[input->valueint] && i < times.count; i++)
        if (times.data[i] < times.data[i - 1]) gltf_fail(g, input, "has times that go backwards");
    ordered[input->valueint] = true;

    bool morphs = channel->path == SCENE_WEIGHTS;
    const cJSON *output = gltf_require(g, sampler, "output");
    gltf_floats values =
        gltf_read_floats(g, output, morphs ? 1 : (channel->path == SCENE_ROTATION ? 4 : 3));
    long long needed = (long long)times.count * (channel->interpolation == SCENE_CUBIC ? 3 : 1) *
                       (morphs ? scene_node_morph_count(g->scene, channel->node) : 1);
    if (values.count != needed)
        gltf_fail(g, output, "has %d values, but its keys need %lld", values.count, needed);
    channel->key_count = times.count;
    channel->times = times.data;
    channel->values = values.data;
}

static scene_clip read_clip(gltf *g, const cJSON *json, bool *ordered) {
    gltf_table channels = gltf_list(g, json, "channels"), samplers = gltf_list(g, json, "samplers");
    scene_clip clip = {.name = gltf_name(g, json)};
    clip.channels = reader_alloc(g->reader, (size_t)channels.count, sizeof *clip.channels);
    for (int i = 0; i < channels.count; i++) {
        scene_channel channel = {0};
        if (!read_target(g, gltf_require(g, channels.items[i], "target"), &channel)) continue;
        int sampler = gltf_index(g, gltf_require(g, channels.items[i], "sampler"), samplers.count);
        read_keys(g, samplers.items[sampler], ordered, &channel);
        clip.duration = MAX(clip.duration, channel.times[channel.key_count - 1]);
        clip.channels[clip.channel_count++] = channel;
    }
    return clip;
}

void gltf_read_animations(gltf *g) {
    gltf_table animations = gltf_list(g, g->root, "animations");
    bool *ordered = reader_scratch(g->reader, (size_t)g->accessors.count, sizeof *ordered);
    for (int i = 0; i < animations.count; i++) {
        scene_clip clip = read_clip(g, animations.items[i], ordered);
        scene_add_clip(g->scene, &clip);
    }
}
