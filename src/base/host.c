#include "base/host.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void gn_report(gn_host *host, gn_result code, const char *format, ...) {
    char text[sizeof host->error];
    va_list values;
    va_start(values, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): clang 14 misses the va_start
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    for (char *at = text; (at = strchr(at, '\n'));) *at = ' '; // a driver's log has several lines
    bool repeat = strcmp(text, host->error) == 0;
    memcpy(host->error, text, strlen(text) + 1);
    host->result = code;
    if (host->desc.log)
        host->desc.log(host->desc.user, code, text);
    else if (!repeat)
        fprintf(stderr, "gnomon: %s\n", text);
}

static void *reallocate(gn_host *host, void *old, size_t count, size_t size) {
    void *memory = NULL;
    if (count == 0) count = 1;
    if (count <= SIZE_MAX / size)
        memory = host->desc.alloc ? host->desc.alloc(host->desc.user, old, count * size)
                                  : realloc(old, count * size);
    if (!memory)
        gn_report(host, GN_OUT_OF_MEMORY, "out of memory for %.0f bytes",
                  (double)count * (double)size);
    return memory;
}

void *gn_allocate(gn_host *host, size_t count, size_t size) {
    void *memory = reallocate(host, NULL, count, size);
    if (memory) memset(memory, 0, count * size);
    return memory;
}

void gn_release(gn_host *host, void *memory) {
    if (memory && host->desc.alloc)
        host->desc.alloc(host->desc.user, memory, 0);
    else
        free(memory);
}

bool gn_grow(gn_host *host, void *items_pointer, int *capacity, int wanted, size_t size) {
    int roomy = wanted > INT_MAX / 2 ? wanted : wanted + wanted / 2 + 16;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = reallocate(host, items, (size_t)roomy, size);
    if (!items) return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = roomy;
    return true;
}
