// The host's allocator and log, and growing arrays on top of them.
#pragma once
#include "gnomon.h"

typedef struct gn_host {
    gn_desc desc;
    gn_result result; // of the latest failure
    char error[512];
} gn_host;

#if defined(__GNUC__) && !defined(_WIN32)
#define GN_PRINTF(text_at, values_at) __attribute__((format(printf, text_at, values_at)))
#else
#define GN_PRINTF(text_at, values_at)
#endif

void gn_report(gn_host *host, gn_result code, const char *format, ...) GN_PRINTF(3, 4);
// Records and logs a failure; its value is false.
#define FAIL(...) (gn_report(__VA_ARGS__), false)

// Zeroed memory, or NULL after reporting the failure.
void *gn_allocate(gn_host *host, size_t count, size_t size);
void gn_release(gn_host *host, void *memory);

// Arrays only grow, so that steady frames allocate nothing. A zeroed one is empty.
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }
bool gn_grow(gn_host *host, void *items_pointer, int *capacity, int wanted, size_t size);
#define RESERVE(host, array, wanted)                                                               \
    ((wanted) <= (array)->capacity ||                                                              \
     gn_grow(host, &(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))
// Items past the old count are not initialised.
#define RESIZE(host, array, wanted)                                                                \
    (RESERVE(host, array, wanted) && ((array)->count = (wanted), true))
#define APPEND(host, array, item)                                                                  \
    (RESERVE(host, array, (array)->count + 1) && ((array)->items[(array)->count++] = (item), true))

// NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers
#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof *(fixed_array)))

typedef ARRAY(int) int_array;
typedef ARRAY(uint32_t) index_array;

// Brings memory into the cache. In a tight loop, the waits for many such reads overlap.
static inline void fetch_ahead(const void *start, size_t bytes) {
    const volatile char *first = start;
    for (size_t at = 0; at < bytes; at += 64) (void)first[at];
    (void)first[bytes - 1];
}
