#include "quads.h"

#include <stb_image_write.h>

// Meshes: 0 faces up, 1 faces down and has a morph, 2 is 1 with joints.
static const char TEMPLATE[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1,2,3%s]}],"
    "'nodes':[{'camera':0,'translation':[0,10,0],'rotation':[-0.70710678,0,0,0.70710678]},"
    "{'mesh':0,'scale':[4,1,4]},{'translation':[0,2,2]},{'mesh':%d,'translation':[0,2,0]%s},%s],"
    "'cameras':[{'type':'orthographic','orthographic':{'xmag':4,'ymag':4,'znear':1,'zfar':20}}],"
    "'skins':[{'joints':[2]}],'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}},{%s}],"
    "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'half.png'}],"
    "'samplers':[{'magFilter':9728,'minFilter':9728,'wrapS':33071,'wrapT':33071}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,'material':0}]},"
    "{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':3},'indices':2,'material':1,"
    "'targets':[{'POSITION':4}]}]},"
    "{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':6},'indices':2,"
    "'material':1,'targets':[{'POSITION':4}]}]}],"
    "'animations':[{'name':'slide','samplers':[{'input':7,'output':8}],"
    "'channels':[{'sampler':0,'target':{'node':3,'path':'translation'}}]}],"
    "'extensions':{'KHR_lights_punctual':{'lights':[%s]}},"
    "'accessors':[%s],'bufferViews':[{'buffer':0,'byteLength':%zu}],"
    "'buffers':[{'byteLength':%zu,'uri':'data:application/octet-stream;base64,%s'}]}";

static const struct buffer {
    float positions[12];
    uint32_t up[6], down[6];
    float uvs[8], morph[12];
    uint8_t joints[16];
    float weights[16], times[2], places[6];
} BUFFER = {.positions = {-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1},
            .up = {0, 2, 1, 0, 3, 2},
            .down = {0, 1, 2, 0, 2, 3},
            .uvs = {0, 0, 1, 0, 1, 1, 0, 1},
            .morph = {-2, 0, 0, -2, 0, 0, -2, 0, 0, -2, 0, 0},
            .weights = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
            .times = {0, 1},
            .places = {0, 2, 0, 2, 2, 0}};

static char *list_accessors(void) {
    enum { BYTE = 5121, INT = 5125, FLOAT = 5126 };
    static const struct {
        size_t offset;
        const char *type;
        int component, count;
    } list[] = {{offsetof(struct buffer, positions), "VEC3", FLOAT, 4},
                {offsetof(struct buffer, up), "SCALAR", INT, 6},
                {offsetof(struct buffer, down), "SCALAR", INT, 6},
                {offsetof(struct buffer, uvs), "VEC2", FLOAT, 4},
                {offsetof(struct buffer, morph), "VEC3", FLOAT, 4},
                {offsetof(struct buffer, joints), "VEC4", BYTE, 4},
                {offsetof(struct buffer, weights), "VEC4", FLOAT, 4},
                {offsetof(struct buffer, times), "SCALAR", FLOAT, 2},
                {offsetof(struct buffer, places), "VEC3", FLOAT, 2}};
    GString *json = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(list); i++)
        g_string_append_printf(
            json, "%s{'bufferView':0,'byteOffset':%zu,'type':'%s','componentType':%d,'count':%d}",
            i ? "," : "", list[i].offset, list[i].type, list[i].component, list[i].count);
    return g_string_free(json, FALSE);
}

void write_quads(quads parts) {
    static const uint8_t half[] = {255, 255, 255, 255, 255, 255, 255, 0};
    if (!parts.material) parts.material = "";
    if (!parts.card) parts.card = "";
    if (!parts.lights) parts.lights = "{'type':'directional','extras':{'angular_diameter':0}}";
    if (!parts.light_nodes) parts.light_nodes = LIGHT_AT(0, "0,0,0");

    g_autoptr(GString) roots = g_string_new("");
    int node = 4;
    for (const char *at = parts.light_nodes; (at = strstr(at, "'light'")); at++)
        g_string_append_printf(roots, ",%d", node++);
    g_autofree char *accessors = list_accessors();
    g_autofree char *data = g_base64_encode((const guchar *)&BUFFER, sizeof BUFFER);
    g_autofree char *json = g_strdup_printf(
        TEMPLATE, roots->str, strstr(parts.card, "skin") ? 2 : 1, parts.card, parts.light_nodes,
        parts.material, parts.lights, accessors, sizeof BUFFER, sizeof BUFFER, data);
    assert_true(stbi_write_png("half.png", 2, 1, 4, half, sizeof half));
    assert_true(g_file_set_contents("scene.gltf", g_strdelimit(json, "'", '"'), -1, NULL));
}

const uint8_t *over(picture p, double x, double z) {
    return pixel(p, (int)((x + 4) / 8 * p.width), (int)((z + 4) / 8 * p.height));
}

void assert_color(picture p, double x, double z, int red, int green, int blue) {
    const uint8_t *got = over(p, x, z);
    if (abs(got[0] - red) > 3 || abs(got[1] - green) > 3 || abs(got[2] - blue) > 3)
        fail_msg("(%g, %g) is %d %d %d, not %d %d %d", x, z, got[0], got[1], got[2], red, green,
                 blue);
}
