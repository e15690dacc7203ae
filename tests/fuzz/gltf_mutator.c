/* Changes one value of a glTF document and keeps it JSON, which random bytes seldom do. */
#include <cjson/cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

typedef struct member {
    cJSON *parent, *item;
} member;

static void list_members(cJSON *parent, GArray *members) {
    for (cJSON *item = parent->child; item; item = item->next) {
        g_array_append_vals(members, &(member){parent, item}, 1);
        list_members(item, members);
    }
}

static int below(GRand *random, size_t count) {
    return g_rand_int_range(random, 0, (int)count);
}

static double other_number(GRand *random, double number) {
    static const double EDGES[] = {0,    -1,    0.5,  255,    65536,  5120,   5121,      5122,
                                   5123, 5125,  5126, 3e38,   -3e38,  1e-40,  1e-20,     1e14,
                                   1e20, 1e300, 1e6,  0x1p26, 0x1p31, 0x1p32, 0x1p31 - 1};
    int way = below(random, 3);
    if (way == 0) return EDGES[below(random, G_N_ELEMENTS(EDGES))];
    return way == 1 ? below(random, 17) : number + below(random, 9) - 4;
}

static void mutate_data_uri(cJSON *item, const char *comma) {
    gsize size;
    g_autofree uint8_t *bytes = g_base64_decode(comma + 1, &size);
    if (size > 0) LLVMFuzzerMutate(bytes, size, size);
    g_autofree char *encoded = g_base64_encode(bytes, size);
    g_autofree char *uri = g_strconcat("data:;base64,", encoded, NULL);
    cJSON_SetValuestring(item, uri);
}

static void mutate_member(GRand *random, const GArray *members) {
    member chosen = g_array_index(members, member, below(random, members->len));
    const cJSON *other = g_array_index(members, member, below(random, members->len)).item;
    int way = below(random, 8);
    if (way < 6 && cJSON_IsNumber(chosen.item)) {
        cJSON_SetNumberValue(chosen.item, other_number(random, chosen.item->valuedouble));
    } else if (way % 2 == 0 && chosen.item->child) {
        const char *key = other->string ? other->string : "extras";
        if (cJSON_IsArray(chosen.item)) other = chosen.item->child;
        cJSON_AddItemToObject(chosen.item, key, cJSON_Duplicate(other, true));
    } else {
        cJSON *copy = way == 7 ? NULL : cJSON_Duplicate(other, true);
        if (copy)
            cJSON_AddItemToObject(chosen.parent, chosen.item->string ? chosen.item->string : "",
                                  copy);
        cJSON_Delete(cJSON_DetachItemViaPointer(chosen.parent, chosen.item));
    }
}

static void mutate_document(GRand *random, cJSON *root) {
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(member));
    list_members(root, members);
    for (guint i = 0; i < members->len; i++) {
        cJSON *item = g_array_index(members, member, i).item;
        const char *comma = cJSON_IsString(item) ? strchr(item->valuestring, ',') : NULL;
        if (!comma || below(random, 5) != 0) continue;
        mutate_data_uri(item, comma);
        return;
    }
    if (members->len > 0) mutate_member(random, members);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *text = g_strndup((const char *)data, size);
    cJSON *root = below(random, 6) == 0 ? NULL : cJSON_Parse(text);
    if (!root) return LLVMFuzzerMutate(data, size, max_size);
    mutate_document(random, root);
    g_autofree char *changed = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    if (!changed || strlen(changed) > max_size) return size;
    size = strlen(changed);
    memcpy(data, changed, size); /* NOLINT(bugprone-not-null-terminated-result) */
    return size;
}
