/* FBX's takes. Their curves are already keys joined by straight lines: see fbx_mend. */
#include "../pose_state.h"
#include "import.h"

#include <cglm/cglm.h>
#include <string.h>

typedef struct take {
    importer *in;
    const char *name;
    double ticks_per_second;
    GArray *channels;
} take;

static scene_channel new_channel(const take *t, int node, scene_path path, unsigned keys,
                                 int width) {
    scene_reader *reader = t->in->reader;
    return (scene_channel){.node = node,
                           .path = path,
                           .key_count = (int)keys,
                           .times = reader_alloc(reader, keys, sizeof(float)),
                           .values = reader_alloc(reader, keys, (size_t)width * sizeof(float))};
}

static void set_time(const take *t, const scene_channel *channel, unsigned key, double ticks) {
    float seconds = channel->times[key] = (float)(ticks / t->ticks_per_second);
    if (!isfinite(seconds) || (key > 0 && seconds < channel->times[key - 1]))
        reader_fail(t->in->reader, "animation \"%s\" has corrupt times", t->name);
}

static void add_channel(const take *t, const scene_channel *channel, int width) {
    if (!reader_all_finite(channel->values, (size_t)channel->key_count * (size_t)width))
        reader_fail(t->in->reader, "animation \"%s\" has a number that is NaN or infinite",
                    t->name);
    if (channel->key_count > 0) g_array_append_vals(t->channels, channel, 1);
}

static void read_vectors(const take *t, int node, scene_path path, const struct aiVectorKey *keys,
                         unsigned count) {
    scene_channel channel = new_channel(t, node, path, count, 3);
    for (unsigned k = 0; k < count; k++) {
        set_time(t, &channel, k, keys[k].mTime);
        memcpy(channel.values + 3 * (size_t)k, &keys[k].mValue, sizeof(vec3));
    }
    add_channel(t, &channel, 3);
}

static void read_rotations(const take *t, int node, const struct aiQuatKey *keys, unsigned count,
                           versor after) {
    scene_channel channel = new_channel(t, node, SCENE_ROTATION, count, 4);
    for (unsigned k = 0; k < count; k++) {
        struct aiQuaternion q = keys[k].mValue;
        set_time(t, &channel, k, keys[k].mTime);
        glm_quat_mul((versor){q.x, q.y, q.z, q.w}, after, channel.values + 4 * (size_t)k);
    }
    add_channel(t, &channel, 4);
}

/* Assimp spreads a joint's transform over helper nodes above it, yet may key the joint itself with
 * the whole transform, which then counts twice. So the take holds those helpers at identity. Such
 * keys also turn the wrong way by the post-rotation: mend is the turn that undoes that. */
static void cancel_helpers(const take *t, const import_node *target, versor mend) {
    const scene_node *nodes = t->in->scene->nodes;
    char prefix[sizeof(struct aiString) + sizeof IMPORT_HELPER];
    g_snprintf(prefix, sizeof prefix, "%s" IMPORT_HELPER, nodes[target->node].name);
    int n = nodes[target->node].parent;
    for (; n != SCENE_NONE && g_str_has_prefix(nodes[n].name, prefix); n = nodes[n].parent) {
        float *own = (float *)nodes[n].rotation;
        if (g_str_has_suffix(nodes[n].name, "_PostRotation")) glm_quat_mul(own, own, mend);
        read_vectors(t, n, SCENE_TRANSLATION, &(struct aiVectorKey){0}, 1);
        read_rotations(t, n, &(struct aiQuatKey){.mValue.w = 1}, 1, GLM_QUAT_IDENTITY);
        read_vectors(t, n, SCENE_SCALE, &(struct aiVectorKey){.mValue = {1, 1, 1}}, 1);
    }
}

static void read_motion(const take *t, const struct aiNodeAnim *source) {
    const import_node *target = import_find_node(t->in, source->mNodeName.data);
    if (!target) return;
    int node = target->node;
    versor mend = GLM_QUAT_IDENTITY_INIT;
    cancel_helpers(t, target, mend);
    read_vectors(t, node, SCENE_TRANSLATION, source->mPositionKeys, source->mNumPositionKeys);
    read_rotations(t, node, source->mRotationKeys, source->mNumRotationKeys, mend);
    read_vectors(t, node, SCENE_SCALE, source->mScalingKeys, source->mNumScalingKeys);
}

/* Sets one morph's weight in keys first to last, running up to it from the key before first. */
static void ramp(const scene_channel *channel, int width, unsigned morph, unsigned first,
                 unsigned last, float weight) {
    float *weights = channel->values + morph;
    const float *times = channel->times;
    float before = first > 0 ? weights[(size_t)(first - 1) * (size_t)width] : weight;
    float seconds = first > 0 ? times[last] - times[first - 1] : 0;
    for (size_t k = first; k <= last; k++)
        weights[k * (size_t)width] =
            seconds > 0 ? glm_lerp(weight, before, (times[last] - times[k]) / seconds) : weight;
}

/* A key lists only the morphs whose own curves have a key at that time. */
static void read_weights(const take *t, const struct aiMeshMorphAnim *source, int node) {
    int width = scene_node_morph_count(t->in->scene, node);
    unsigned keys = source->mNumKeys;
    if (width == 0 || keys == 0) return;
    scene_channel channel = new_channel(t, node, SCENE_WEIGHTS, keys, width);
    unsigned *filled = reader_scratch(t->in->reader, (size_t)width, sizeof *filled);
    for (unsigned k = 0; k < keys; k++) {
        const struct aiMeshMorphKey *key = &source->mKeys[k];
        set_time(t, &channel, k, key->mTime);
        for (unsigned i = 0; i < key->mNumValuesAndWeights; i++) {
            unsigned morph = key->mValues[i];
            if (morph >= (unsigned)width) continue;
            ramp(&channel, width, morph, filled[morph], k, (float)key->mWeights[i]);
            filled[morph] = k + 1;
        }
    }
    for (unsigned m = 0; m < (unsigned)width; m++)
        if (filled[m] > 0)
            ramp(&channel, width, m, filled[m], keys - 1,
                 channel.values[(size_t)(filled[m] - 1) * (size_t)width + m]);
    add_channel(t, &channel, width);
}

/* The source is named "node*geometry". */
static void read_morphing(const take *t, const struct aiMeshMorphAnim *source) {
    struct aiString name = source->mName;
    char *star = strrchr(name.data, '*');
    if (star) *star = '\0';
    const import_node *target = import_find_node(t->in, name.data);
    for (unsigned i = 0; target && i < target->source->mNumMeshes; i++)
        read_weights(t, source, target->node + 1 + (int)i);
}

void import_animations(importer *in) {
    GArray *channels = reader_defer(in->reader, g_array_new(FALSE, FALSE, sizeof(scene_channel)),
                                    (GDestroyNotify)g_array_unref);
    for (unsigned a = 0; a < in->source->mNumAnimations; a++) {
        const struct aiAnimation *source = in->source->mAnimations[a];
        take t = {in, reader_name(in->reader, source->mName.data), source->mTicksPerSecond,
                  g_array_set_size(channels, 0)};
        for (unsigned i = 0; i < source->mNumChannels; i++) read_motion(&t, source->mChannels[i]);
        for (unsigned i = 0; i < source->mNumMorphMeshChannels; i++)
            read_morphing(&t, source->mMorphMeshChannels[i]);
        float duration = (float)(source->mDuration / t.ticks_per_second);
        scene_clip clip = {.name = t.name,
                           .duration = isfinite(duration) ? fmaxf(duration, 0) : 0,
                           .channel_count = (int)channels->len,
                           .channels = scene_copy(in->scene, channels->data, channels->len,
                                                  sizeof(scene_channel))};
        scene_add_clip(in->scene, &clip);
    }
}
