#include "world.h"

#include <string.h>

enum { PUPPET = SHAPES - 1 };
#define FLOOR plate(-12, 12, -12, 12, 0)

// Its upper vertices follow a second bone, and a morph widens it.
static gn_mesh make_puppet(studio *s, const soup *rest) {
    uint8_t joints[MOST_CORNERS][4] = {{0}};
    float weights[MOST_CORNERS][4] = {{0}}, offsets[MOST_CORNERS][3] = {{0}};
    for (int i = 0; i < rest->count; i++) {
        joints[i][0] = rest->corners[i][1] > 0;
        weights[i][0] = 1;
        offsets[i][2] = rest->corners[i][2];
    }
    gn_mesh_desc desc = soup_desc(rest);
    desc.joints.data = joints;
    desc.weights.data = weights;
    desc.morphs = &(gn_stream){.data = offsets};
    desc.morph_count = 1;
    return studio_mesh(s, desc);
}

static soup posed_shape(const world *w, const thing *item) {
    soup posed = w->shapes[item->shape];
    for (int i = 0; item->shape == PUPPET && i < posed.count; i++) {
        posed.corners[i][0] += posed.corners[i][1] > 0 ? item->bend : 0;
        posed.corners[i][2] *= 1 + item->bend;
    }
    return posed;
}

static void put_anywhere(world *w, thing *item) {
    item->place = random_within(&w->die, (vec3){-6, 0.3, -6}, (vec3){6, 3, 6});
    if (one_in(&w->die, 6)) item->place.y = random_between(&w->die, -3, 30);
    item->scale = random_within(&w->die, grey(0.4), grey(1.8));
    if (one_in(&w->die, 4)) item->scale.x *= -1;
}

static void dress(world *w, thing *item) {
    item->shape = random_below(&w->die, SHAPES);
    item->look = (gn_caster){.mesh = w->meshes[item->shape], .id = item->look.id};
    item->look.role = one_in(&w->die, 3) ? random_below(&w->die, 3) : GN_CAST_AND_RECEIVE;
    item->look.layers = random_below(&w->die, 4);
    if (one_in(&w->die, 8)) item->look.transmit[1] = 0.7f;
}

static void add_thing(world *w) {
    if (w->thing_count == MOST_THINGS) return;
    thing *item = &w->things[w->thing_count++];
    *item = (thing){.look.id = w->named ? ++w->serial : 0};
    dress(w, item);
    put_anywhere(w, item);
}

static void store(float *out, vec3 value) {
    float4 rounded = f4_from(value, 0);
    memcpy(out, &rounded, sizeof(float[3]));
}

static void change_light(world *w, gn_light *light) {
    vec3 place = random_within(&w->die, (vec3){-5, 4, -5}, (vec3){5, 8, 5});
    gn_technique technique = one_in(&w->die, 2) ? GN_SOFT : random_below(&w->die, GN_VOLUME + 1);
    *light = (gn_light){
        .type = random_below(&w->die, GN_POINT + 1), .technique = technique, .id = light->id};
    light->size = (float)random_below(&w->die, 3) * (light->type == GN_SUN ? 0.015f : 0.1f);
    light->cone = (float)random_between(&w->die, 0.7, 1.5);
    light->intensity = light->type == GN_SUN ? 1 : 40;
    store(light->position, v3_add(place, w->shift));
    store(light->direction, v3_scale(place, -1));
}

static void cut(world *w) {
    w->eye = random_within(&w->die, (vec3){-9, 4, -9}, (vec3){9, 9, 9});
    w->target = random_within(&w->die, (vec3){-3, 0, -3}, (vec3){3, 0, 3});
}

void world_start(world *w, studio *s, uint64_t seed) {
    *w = (world){.s = s, .die = {seed}, .named = seed % 2};
    w->shapes[0] = w->shapes[PUPPET] = box(grey(-0.5), grey(0.5));
    w->shapes[1] = plate(-1, 1, -0.6, 0.6, 0);
    w->shapes[2] = sphere(grey(0), 0.6, 12, 8);
    for (int i = 0; i < PUPPET; i++) w->meshes[i] = studio_mesh(s, soup_desc(&w->shapes[i]));
    w->meshes[PUPPET] = make_puppet(s, &w->shapes[PUPPET]);
    soup floor = FLOOR;
    w->floor = studio_mesh(s, soup_desc(&floor));
    for (int i = 0; i < MOST_THINGS / 3; i++) add_thing(w);
    studio_light(s, (gn_light){0});
    change_light(w, s->lights);
    cut(w);
}

static const char *change_things(world *w) {
    int chosen = random_below(&w->die, w->thing_count);
    thing *item = &w->things[chosen], was = *item,
          *other = &w->things[random_below(&w->die, w->thing_count)];
    switch (random_below(&w->die, 7)) {
    case 0:
        add_thing(w);
        return "an addition";
    case 1:
        if (w->thing_count > 1) memmove(item, item + 1, (--w->thing_count - chosen) * sizeof *item);
        return "a removal";
    case 2:
        *item = *other;
        *other = was;
        return "a reordering";
    case 3:
        for (int i = 0; i < w->thing_count; i++)
            if (one_in(&w->die, 2)) w->things[i].bend = (float)random_between(&w->die, 0, 2);
        return "new poses";
    case 4:
        dress(w, item);
        return "a new look";
    case 5:
        put_anywhere(w, item);
        return "a jump";
    default:
        item->place = v3_add(item->place, random_around(&w->die, 0.3));
        return "a move";
    }
}

static const char *change_lights(world *w) {
    studio *s = w->s;
    gn_light *light = &s->lights[random_below(&w->die, s->light_count)], was = *light;
    switch (random_below(&w->die, 5)) {
    case 0:
        if (s->light_count < 3) studio_light(s, (gn_light){0});
        change_light(w, &s->lights[s->light_count - 1]);
        return "a new light";
    case 1:
        if (s->light_count > 1) *light = s->lights[--s->light_count];
        return "a light's removal";
    case 2:
        *light = s->lights[0];
        s->lights[0] = was;
        return "a reordering of lights";
    case 3:
        light->ignored_layers = random_below(&w->die, 3);
        return "other layers";
    default:
        change_light(w, light);
        return "a light's change";
    }
}

static const char *change_camera(world *w) {
    vec3 step = random_around(&w->die, 0.5);
    switch (random_below(&w->die, 4)) {
    case 0:
        cut(w);
        return "a cut";
    case 1:
        w->shift = v3_add(w->shift, step);
        for (gn_light *light = w->s->lights; light < w->s->lights + w->s->light_count; light++)
            store(light->position, v3_add(v3_from(light->position), step));
        return "a shift of the origin";
    default:
        w->target = v3_step(w->target, step, 2);
        return "a turn of the camera";
    }
}

const char *world_change(world *w) {
    int kind = random_below(&w->die, 10);
    return kind == 0 ? change_lights(w) : kind < 3 ? change_camera(w) : change_things(w);
}

void world_stage(world *w) {
    studio *s = w->s;
    studio_empty(s);
    s->origin = v3_scale(w->shift, -1);
    studio_look(s, v3_add(w->eye, w->shift), v3_add(w->target, w->shift), 100);
    mat4 to_host = m4_translation(w->shift);
    studio_add(s, FLOOR, &to_host, (gn_caster){.mesh = w->floor, .version = w->version});
    for (thing *item = w->things; item < w->things + w->thing_count; item++) {
        to_host = scaled_and_moved(item->scale, v3_add(item->place, w->shift));
        gn_caster *added = studio_add(s, posed_shape(w, item), &to_host, item->look);
        added->version = w->version;
        if (item->shape != PUPPET) continue;
        for (int k = 0; k < 2; k++) {
            mat4 bone = m4_translation((vec3){k ? item->bend : 0, 0, 0});
            m4_store_columns(&bone, item->bones[k]);
        }
        added->bones = &item->bones[0]->x;
        added->bone_count = 2;
        added->morph_weights = &item->bend;
    }
}
