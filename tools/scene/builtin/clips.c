/* The clips. Each is a function that moves the nodes, sampled into keys. */
#include "parts.h"

#include <string.h>

enum { KEYS_A_SECOND = 15, SHORT_CLIP = 2 /* seconds */ };

typedef void (*motion)(scene_node *nodes, const cast *cast, float seconds);

/* Points a node at target from that far off. The bearing is about y, from +z. */
static void aim(scene_node *node, const double target[3], double bearing, double elevation,
                double distance) {
    double across = distance * cos(elevation);
    double eye[] = {target[0] + across * sin(bearing), target[1] + distance * sin(elevation),
                    target[2] + across * cos(bearing)};
    scene_node_look_at(node, eye, target);
}

static void orbit_camera(scene_node *camera, float seconds) {
    aim(camera, (double[]){2.9, 3.25, 0.6}, 0.43 + 0.04 * seconds, 0.25, 21.5);
}

static void turn_sun(scene_node *sun, float seconds) {
    aim(sun, (double[]){0, 0, 0}, 2.62 - 0.08 * seconds, 0.52 - 0.02 * seconds, 30);
}

static void stroll(scene_node *nodes, const cast *cast, float seconds) {
    pilgrim_walk(&nodes[cast->first_joint], seconds);
    glm_quat(nodes[cast->bell].rotation, 0.45f * sinf(GLM_PIf * seconds), 0, 0, 1);
}

static void play(scene_node *nodes, const cast *cast, float seconds) {
    stroll(nodes, cast, seconds);
    orbit_camera(&nodes[cast->camera], seconds);
}

static void sweep(scene_node *nodes, const cast *cast, float seconds) {
    play(nodes, cast, seconds);
    turn_sun(&nodes[cast->sun], seconds);
    nodes[cast->lantern].translation[0] += 0.03 * sin(4.0 * seconds);
    nodes[cast->lantern].translation[2] += 0.03 * sin(7.0 * seconds);
}

/* Adds a channel for one property of a node, unless it never changes. frames holds all the
 * scene's nodes at each key. */
static void record(scene_model *scene, scene_clip *clip, scene_channel channel,
                   const scene_node *frames) {
    int width = channel.path == SCENE_ROTATION ? 4 : 3;
    bool moves = false;
    float *value = channel.values =
        scene_alloc(scene, (size_t)channel.key_count, (size_t)width * sizeof(float));
    for (int key = 0; key < channel.key_count; key++) {
        const scene_node *node = &frames[key * scene->node_count + channel.node];
        for (int i = 0; i < width; i++, value++) {
            *value = width == 4 ? node->rotation[i] : (float)node->translation[i];
            moves |= *value != channel.values[i];
        }
    }
    if (moves) clip->channels[clip->channel_count++] = channel;
}

static void add_clip(scene_model *scene, const cast *cast, const char *name, motion move,
                     int seconds) {
    int keys = seconds * KEYS_A_SECOND + 1;
    size_t nodes = (size_t)scene->node_count;
    float *times = scene_alloc(scene, (size_t)keys, sizeof *times);
    scene_node *frames = scene_alloc(scene, (size_t)keys * nodes, sizeof *frames);
    for (int key = 0; key < keys; key++) {
        times[key] = (float)key / KEYS_A_SECOND;
        move(memcpy(&frames[(size_t)key * nodes], scene->nodes, nodes * sizeof *frames), cast,
             times[key]);
    }
    scene_clip clip = {name, (float)seconds, 0,
                       scene_alloc(scene, 2 * nodes, sizeof(scene_channel))};
    for (int node = 0; node < scene->node_count; node++)
        for (scene_path path = SCENE_TRANSLATION; path <= SCENE_ROTATION; path++)
            record(scene, &clip, (scene_channel){node, path, SCENE_LINEAR, keys, times, NULL},
                   frames);
    scene_add_clip(scene, &clip);
}

void build_clips(scene_model *scene, const cast *cast) {
    sweep(scene->nodes, cast, 0);
    add_clip(scene, cast, "play", play, SHORT_CLIP);
    add_clip(scene, cast, "sweep", sweep, SHORT_CLIP);
    add_clip(scene, cast, "stroll", stroll, WALK_SECONDS);
}
