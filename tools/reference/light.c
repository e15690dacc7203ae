#include "light.h"

#define GOLDEN_ANGLE 2.3999632f

static vec3s vector(const float xyz[3]) {
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

/* The falloffs of KHR_lights_punctual. */
static float reach_of(const scene_posed_light *posed, vec3s toward, float distance) {
    const scene_light *light = &posed->light;
    float reach = light->range > 0 ? glm_clamp_zo(1 - powf(distance / light->range, 4)) : 1;
    if (light->type != SCENE_SPOT || reach == 0) return reach;
    float outer = cosf(light->cone), width = fmaxf(cosf(light->inner_cone) - outer, 0.001f);
    float within = -glms_vec3_dot(toward, vector(posed->direction)) - outer;
    return reach * glm_pow2(glm_clamp_zo(within / width));
}

light_view light_view_from(const scene_posed_light *posed, const ray_hit *surface) {
    const scene_light *light = &posed->light;
    light_view view = {.origin = surface->position, .distance = INFINITY, .reach = 1};
    view.luminance = light->intensity *
                     glms_vec3_dot(vector(light->color), (vec3s){{0.2126f, 0.7152f, 0.0722f}});
    if (light->type == SCENE_SUN) {
        view.toward = glms_vec3_negate(vector(posed->direction));
        view.spread = tanf(light->size);
    } else {
        vec3s offset = glms_vec3_sub(vector(posed->position), surface->position);
        view.distance = fmaxf(glms_vec3_norm(offset), FLT_MIN);
        view.toward = glms_vec3_divs(offset, view.distance);
        view.spread = light->size / view.distance;
        view.reach = reach_of(posed, view.toward, view.distance);
        view.luminance *= view.reach / glm_pow2(view.distance);
    }
    view.facing = glms_vec3_dot(view.toward, surface->normal);
    return view;
}

/* The rays end on a sunflower's spiral, which covers a disc evenly at any count. */
light_estimate light_sample(const rays_scene *scene, const light_view *view, int bundles,
                            vec2s shift) {
    vec3s aside = fabsf(view->toward.x) < 0.5f ? (vec3s){{1, 0, 0}} : (vec3s){{0, 1, 0}};
    vec3s right = glms_vec3_crossn(view->toward, aside), up = glms_vec3_cross(view->toward, right);
    vec2s spoke = glms_vec2_rotate((vec2s){{view->spread, 0}}, 2 * GLM_PIf * shift.x);
    float count = (float)(bundles * RAYS_BUNDLE);
    vec3s sum = glms_vec3_zero(), least = glms_vec3_one(), most = glms_vec3_zero();
    for (int bundle = 0; bundle < bundles; bundle++) {
        ray rays[RAYS_BUNDLE];
        vec3s through[RAYS_BUNDLE];
        for (int i = 0; i < RAYS_BUNDLE; i++, spoke = glms_vec2_rotate(spoke, GOLDEN_ANGLE)) {
            float radius = sqrtf(((float)(bundle * RAYS_BUNDLE + i) + shift.y) / count);
            vec3s direction = glms_vec3_muladds(right, radius * spoke.x, view->toward);
            direction = glms_vec3_muladds(up, radius * spoke.y, direction);
            rays[i] = (ray){view->origin, direction, 0, view->distance};
        }
        rays_transmit(scene, rays, RAYS_BUNDLE, through);
        for (int i = 0; i < RAYS_BUNDLE; i++) {
            sum = glms_vec3_add(sum, through[i]);
            least = glms_vec3_minv(least, through[i]);
            most = glms_vec3_maxv(most, through[i]);
        }
    }
    return (light_estimate){glms_vec3_divs(sum, count), glms_vec3_distance2(least, most) > 1e-6f};
}
