#include "rays.h"

#include "reference.h"
#include "surface.h"

#include <glib.h>

#if GNOMON_EMBREE == 3
#include <embree3/rtcore.h>
typedef struct RTCIntersectContext embree_context;
#else
#include <embree4/rtcore.h>
typedef struct RTCRayQueryContext embree_context;
#endif

/* Each instance is one geometry in world space, whose id is its index in the pose. */
struct rays_scene {
    const scene_pose *pose;
    RTCDevice device;
    RTCScene scene;
    float **positions; /* of each instance; Embree owns them */
};

/* Embree hands this to the filters. */
typedef struct query {
    embree_context context;
    const scene_pose *pose;
    vec3s *transmittances; /* by ray id */
} query;

static surface_point point_on(const scene_pose *pose, unsigned instance, unsigned triangle, float u,
                              float v) {
    const scene_model *model = pose->scene;
    return (surface_point){model, &model->primitives[pose->instances[instance].primitive], triangle,
                           u, v};
}

/* A filter gets N rays and hits as structures of arrays, in the order of a single one's fields.
 * Embree declares its own accessors for C++ only. */
#define LANE(type, packet, single, field)                                                          \
    (((const type *)(packet))[offsetof(struct single, field) / sizeof(type) * args->N + i])
#define HIT(field) LANE(float, args->hit, RTCHit, field)
#define RAY(field) LANE(float, args->ray, RTCRay, field)
#define HIT_ID(field) LANE(unsigned, args->hit, RTCHit, field)
#define RAY_ID LANE(unsigned, args->ray, RTCRay, id)

static bool is_black(vec3s color) {
    return glms_vec3_max(color) <= 0;
}

/* A filter clears valid[i] to let ray i go on. */
static void filter_sight(const struct RTCFilterFunctionNArguments *args) {
    const scene_pose *pose = ((const query *)args->context)->pose;
    for (unsigned i = 0; i < args->N; i++) {
        if (!args->valid[i]) continue;
        surface_point point = point_on(pose, HIT_ID(geomID), HIT_ID(primID), HIT(u), HIT(v));
        const scene_material *material = &pose->scene->materials[point.primitive->material];
        float facing = HIT(Ng_x) * RAY(dir_x) + HIT(Ng_y) * RAY(dir_y) + HIT(Ng_z) * RAY(dir_z);
        bool from_behind = (facing > 0) != pose->instances[HIT_ID(geomID)].mirrored;
        if (surface_is_translucent(material) || (from_behind && !material->double_sided) ||
            (material->alpha_mode == SCENE_MASK && !is_black(surface_transmittance(&point))))
            args->valid[i] = 0;
    }
}

static void filter_light(const struct RTCFilterFunctionNArguments *args) {
    const query *asked = (const query *)args->context;
    for (unsigned i = 0; i < args->N; i++) {
        if (!args->valid[i]) continue;
        surface_point point = point_on(asked->pose, HIT_ID(geomID), HIT_ID(primID), HIT(u), HIT(v));
        vec3s *left = &asked->transmittances[RAY_ID];
        *left = glms_vec3_mul(*left, surface_transmittance(&point));
        if (!is_black(*left)) args->valid[i] = 0;
    }
}

/* Failures are left in the device's error code. */
static void add_instance(rays_scene *scene, int instance) {
    const scene_model *model = scene->pose->scene;
    const scene_primitive *primitive = point_on(scene->pose, (unsigned)instance, 0, 0, 0).primitive;
    const scene_material *material = &model->materials[primitive->material];
    RTCGeometry geometry = rtcNewGeometry(scene->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!geometry) return;
    float *positions = scene->positions[instance] =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                3 * sizeof(float), (size_t)primitive->vertex_count);
    if (positions) scene_pose_vertices(scene->pose, instance, positions, NULL);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               primitive->indices, 0, 3 * sizeof(uint32_t),
                               (size_t)primitive->index_count / 3);
    rtcSetGeometryIntersectFilterFunction(geometry, filter_sight);
    if (surface_is_translucent(material) || material->alpha_mode == SCENE_MASK)
        rtcSetGeometryOccludedFilterFunction(geometry, filter_light);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene->scene, geometry, (unsigned)instance);
    rtcReleaseGeometry(geometry);
}

static bool within_limit(const scene_pose *pose, scene_error *error) {
    long long triangles = 0;
    for (int i = 0; i < pose->instance_count; i++)
        triangles += pose->scene->primitives[pose->instances[i].primitive].index_count / 3;
    return triangles <= REFERENCE_MAX_TRIANGLES ||
           scene_fail(error, "the scene has %lld triangles, and the ray tracer takes at most %d",
                      triangles, REFERENCE_MAX_TRIANGLES);
}

static void build(rays_scene *scene) {
    scene->scene = rtcNewScene(scene->device);
    rtcSetSceneFlags(scene->scene, RTC_SCENE_FLAG_ROBUST);
    /* A higher quality splits triangles, and a ray could then cross one pane twice. */
    rtcSetSceneBuildQuality(scene->scene, RTC_BUILD_QUALITY_MEDIUM);
    for (int i = 0; i < scene->pose->instance_count; i++) add_instance(scene, i);
    rtcCommitScene(scene->scene);
}

rays_scene *rays_create(const scene_pose *pose, scene_error *error) {
    if (!within_limit(pose, error)) return NULL;
    rays_scene *scene = g_new(rays_scene, 1);
    *scene =
        (rays_scene){pose, rtcNewDevice(NULL), NULL, g_new0(float *, (size_t)pose->instance_count)};
    if (scene->device) build(scene);
    enum RTCError code = rtcGetDeviceError(scene->device);
    if (scene->scene && code == RTC_ERROR_NONE) return scene;
    if (code == RTC_ERROR_OUT_OF_MEMORY)
        scene_fail(error, "Embree ran out of memory");
    else
        scene_fail(error, "Embree failed with RTCError %d", (int)code);
    rays_free(scene);
    return NULL;
}

void rays_free(rays_scene *scene) {
    if (scene->scene) rtcReleaseScene(scene->scene);
    if (scene->device) rtcReleaseDevice(scene->device);
    g_free(scene->positions);
    g_free(scene);
}

typedef struct bundle {
    struct RTCRayHit8 packet;
    _Alignas(32) int valid[RAYS_BUNDLE];
} bundle;

static void pack(bundle *to, const ray *rays, int count) {
    struct RTCRay8 *packet = &to->packet.ray;
    for (int i = 0; i < RAYS_BUNDLE; i++) {
        const ray *from = &rays[i < count ? i : 0];
        to->valid[i] = i < count ? -1 : 0;
        to->packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        packet->org_x[i] = from->origin.x;
        packet->org_y[i] = from->origin.y;
        packet->org_z[i] = from->origin.z;
        packet->dir_x[i] = from->direction.x;
        packet->dir_y[i] = from->direction.y;
        packet->dir_z[i] = from->direction.z;
        packet->tnear[i] = from->near;
        packet->tfar[i] = from->far;
        packet->time[i] = 0;
        packet->mask[i] = UINT32_MAX;
        packet->id[i] = (unsigned)i;
        packet->flags[i] = 0;
    }
}

/* Finds the nearest hits or, if there are transmittances to keep, any. */
static void cast(const rays_scene *scene, bundle *rays, vec3s *transmittances) {
    query asked = {.pose = scene->pose, .transmittances = transmittances};
#if GNOMON_EMBREE == 3
    rtcInitIntersectContext(&asked.context);
    if (transmittances)
        rtcOccluded8(rays->valid, scene->scene, &asked.context, &rays->packet.ray);
    else
        rtcIntersect8(rays->valid, scene->scene, &asked.context, &rays->packet);
#else
    rtcInitRayQueryContext(&asked.context);
    if (transmittances)
        rtcOccluded8(rays->valid, scene->scene, &rays->packet.ray,
                     &(struct RTCOccludedArguments){.feature_mask = RTC_FEATURE_FLAG_ALL,
                                                    .context = &asked.context});
    else
        rtcIntersect8(rays->valid, scene->scene, &rays->packet,
                      &(struct RTCIntersectArguments){.feature_mask = RTC_FEATURE_FLAG_ALL,
                                                      .context = &asked.context});
#endif
}

/* Rounding error grows with the triangle's coordinates, not with the ray's length. */
static float rounding_margin(const surface_point *point, const float *positions) {
    const uint32_t *corners = &point->primitive->indices[3 * point->triangle];
    float largest = 0;
    for (size_t i = 0; i < 9; i++)
        largest = fmaxf(largest, fabsf(positions[3 * (size_t)corners[i / 3] + i % 3]));
    return 16 * FLT_EPSILON * largest;
}

void rays_see(const rays_scene *scene, const ray *rays, int count, ray_hit *hits) {
    bundle packed;
    pack(&packed, rays, count);
    cast(scene, &packed, NULL);
    const struct RTCHit8 *hit = &packed.packet.hit;
    for (int i = 0; i < count; i++) {
        hits[i] = (ray_hit){.found = hit->geomID[i] != RTC_INVALID_GEOMETRY_ID};
        if (!hits[i].found) continue;
        const float *positions = scene->positions[hit->geomID[i]];
        surface_point point =
            point_on(scene->pose, hit->geomID[i], hit->primID[i], hit->u[i], hit->v[i]);
        vec3s normal = {{hit->Ng_x[i], hit->Ng_y[i], hit->Ng_z[i]}};
        normal = glms_vec3_normalize(glms_vec3_divs(normal, glms_vec3_norm_inf(normal)));
        if (glms_vec3_dot(normal, rays[i].direction) > 0) normal = glms_vec3_negate(normal);
        hits[i].normal = normal;
        hits[i].position = glms_vec3_muladds(normal, rounding_margin(&point, positions),
                                             glms_vec3(surface_attribute(&point, positions, 3)));
    }
}

void rays_transmit(const rays_scene *scene, const ray *rays, int count, vec3s *transmittances) {
    bundle packed;
    pack(&packed, rays, count);
    for (int i = 0; i < count; i++) transmittances[i] = glms_vec3_one();
    cast(scene, &packed, transmittances);
    for (int i = 0; i < count; i++)
        if (packed.packet.ray.tfar[i] < 0) transmittances[i] = glms_vec3_zero();
}
