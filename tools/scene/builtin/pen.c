/* Pens, and the meshes that their vertices gather into. */
#include "pen.h"

#include "paint.h"

#include <string.h>

pen pen_start(workshop *shop) {
    return (pen){.shop = shop, .place = glms_mat4_identity(), .color = glms_vec3_one()};
}

pen pen_move(pen p, float x, float y, float z) {
    p.place = glms_translate(p.place, XYZ(x, y, z));
    return p;
}

pen pen_turn(pen p, float angle) {
    p.place = glms_rotate_y(p.place, angle);
    return p;
}

pen pen_pitch(pen p, float angle) {
    p.place = glms_rotate_x(p.place, angle);
    return p;
}

pen pen_roll(pen p, float angle) {
    p.place = glms_rotate_z(p.place, angle);
    return p;
}

pen pen_scale(pen p, float factor) {
    p.place = glms_scale_uni(p.place, factor);
    return p;
}

pen pen_paint(pen p, finish finish, uint32_t srgb) {
    p.finish = finish;
    p.color = paint_linear(srgb);
    return p;
}

pen pen_weather(pen p, float share) {
    p.color = glms_vec3_scale(p.color, pen_random(p, 1 - share, 1 + share));
    return p;
}

float pen_random(pen p, float low, float high) {
    return glm_lerp(low, high, paint_hash((int)p.shop->draws++, -1));
}

/* Outgrown arrays stay with the scene, which doubling keeps to the size of the last. */
static void *enlarged(scene_model *scene, const void *array, int used, int room, size_t size) {
    void *larger = scene_alloc(scene, (size_t)room, size);
    return array ? memcpy(larger, array, (size_t)used * size) : larger;
}

static void make_vertex_room(const pen *p, part *part) {
    scene_model *scene = p->shop->scene;
    scene_primitive *to = &part->primitive;
    int used = to->vertex_count, room = part->vertex_room = 2 * used + 256;
    to->positions = enlarged(scene, to->positions, used, room, sizeof(vec3));
    to->normals = enlarged(scene, to->normals, used, room, sizeof(vec3));
    to->colors = enlarged(scene, to->colors, used, room, sizeof(vec4));
    if (paint_is_textured(scene, p->finish))
        to->uvs = enlarged(scene, to->uvs, used, room, sizeof(vec2));
    if (p->skin.band == 0) return;
    to->joints = enlarged(scene, to->joints, used, room, 4 * sizeof(uint16_t));
    to->weights = enlarged(scene, to->weights, used, room, sizeof(vec4));
}

static vec2s projected_uv(vec3s position, vec3s normal) {
    vec2s metres = XY(fabsf(normal.x) > fabsf(normal.z) ? position.z : position.x, -position.y);
    if (fabsf(normal.y) > 0.6f) metres = XY(position.x, position.z);
    return glms_vec2_divs(metres, PAINT_REPEAT);
}

static void bind_vertex(scene_primitive *to, int index, binding skin, float height) {
    float upper = glm_smoothstep(skin.height - skin.band / 2, skin.height + skin.band / 2, height);
    to->joints[4 * index] = skin.upper;
    to->joints[4 * index + 1] = skin.lower;
    to->weights[4 * index] = upper;
    to->weights[4 * index + 1] = 1 - upper;
}

uint32_t pen_vertex(const pen *p, vec3s position, vec3s normal, const vec2s *uv) {
    part *part = &p->shop->parts[p->finish];
    scene_primitive *to = &part->primitive;
    if (to->vertex_count == part->vertex_room) make_vertex_room(p, part);
    int index = to->vertex_count++;
    position = glms_mat4_mulv3(p->place, position, 1);
    normal = glms_vec3_normalize(glms_mat4_mulv3(p->place, normal, 0));
    glm_vec3_copy(position.raw, &to->positions[3 * index]);
    glm_vec3_copy(normal.raw, &to->normals[3 * index]);
    vec3s color = glms_vec3_clamp(p->color, 0, 1);
    vec2s texel = uv ? *uv : projected_uv(position, normal);
    glm_vec4(color.raw, 1, &to->colors[4 * index]);
    if (to->uvs) glm_vec2_copy(texel.raw, &to->uvs[2 * index]);
    if (to->joints) bind_vertex(to, index, p->skin, position.y);
    return (uint32_t)index;
}

void pen_triangle(const pen *p, uint32_t a, uint32_t b, uint32_t c) {
    part *part = &p->shop->parts[p->finish];
    scene_primitive *to = &part->primitive;
    if (to->index_count == part->index_room) {
        part->index_room = 2 * to->index_count + 3 * 256;
        to->indices =
            enlarged(p->shop->scene, to->indices, to->index_count, part->index_room, sizeof a);
    }
    to->indices[to->index_count++] = a;
    to->indices[to->index_count++] = b;
    to->indices[to->index_count++] = c;
}

void pen_quad(const pen *p, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    pen_triangle(p, a, b, c);
    pen_triangle(p, a, c, d);
}

int pen_finish(pen p, const char *name) {
    scene_model *scene = p.shop->scene;
    scene_mesh mesh = {.first_primitive = scene->primitive_count};
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        part *drawn = &p.shop->parts[finish];
        if (drawn->primitive.index_count == 0) continue;
        drawn->primitive.material = finish;
        scene_add_primitive(scene, &drawn->primitive);
        mesh.primitive_count++;
        *drawn = (part){0};
    }
    scene_node node = scene_default_node();
    node.name = name;
    node.mesh = scene_add_mesh(scene, &mesh);
    return scene_add_node(scene, &node);
}
