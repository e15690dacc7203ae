#include "gl/system.h"

#include "gl/api.h"
#include <string.h>

#if defined(__EMSCRIPTEN__)
#include <emscripten/html5_webgl.h>

// GL is linked in, and Emscripten's own look-up would bring in all of it.
#define GL_PROTOTYPE(result, name, parameters) result gl##name parameters;
#define WEB_GL_FUNCTIONS(X) COMMON_GL_FUNCTIONS(X) READ_BACK_GL_FUNCTIONS(X) ES_GL_FUNCTIONS(X)
WEB_GL_FUNCTIONS(GL_PROTOTYPE)

void *gn_system_gl_open(void) {
    return (void *)(intptr_t)emscripten_webgl_get_current_context();
}

gn_proc gn_system_gl_find(void *library, const char *wanted) {
    (void)library;
#define GL_MATCH(result, name, parameters)                                                         \
    if (strcmp(wanted, "gl" #name) == 0) return (gn_proc)gl##name;
    WEB_GL_FUNCTIONS(GL_MATCH)
    return NULL;
}

void gn_system_gl_close(void *library) {
    (void)library;
}

#else
#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static void *open_loaded(const char *file) {
    HMODULE module = NULL;
    GetModuleHandleExA(0, file, &module);
    return module;
}
static gn_proc find_symbol(void *library, const char *name) {
    return (gn_proc)GetProcAddress(library, name);
}
void gn_system_gl_close(void *library) {
    FreeLibrary(library);
}
#else
#include <dlfcn.h>

static void *open_loaded(const char *file) {
    return dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
}
static gn_proc find_symbol(void *library, const char *name) {
    void *address = dlsym(library, name);
    gn_proc function;
    memcpy(&function, &address, sizeof function); // ISO C has no cast for this
    return function;
}
void gn_system_gl_close(void *library) {
    dlclose(library);
}
#endif

// Only a library that the host has loaded can hold its context.
void *gn_system_gl_open(void) {
    static const struct {
        char file[64], current_context[24];
    } systems[] = {
#if defined(_WIN32)
        {"opengl32.dll", "wglGetCurrentContext"},
        {"libEGL.dll", "eglGetCurrentContext"},
#elif defined(__APPLE__)
        {"/System/Library/Frameworks/OpenGL.framework/OpenGL", "CGLGetCurrentContext"},
#else
        {"libEGL.so.1", "eglGetCurrentContext"},
        {"libEGL.so", "eglGetCurrentContext"},
        {"libGLX.so.0", "glXGetCurrentContext"},
        {"libGL.so.1", "glXGetCurrentContext"},
#endif
    };
    for (int i = 0; i < COUNT_OF(systems); i++) {
        void *library = open_loaded(systems[i].file);
        if (!library) continue;
        gn_proc current = find_symbol(library, systems[i].current_context);
        if (current && ((void *(GL_CALL *)(void))current)()) return library;
        gn_system_gl_close(library);
    }
    return NULL;
}

gn_proc gn_system_gl_find(void *library, const char *name) {
    static const char finders[][24] = {"eglGetProcAddress", "glXGetProcAddressARB",
                                       "wglGetProcAddress"};
    // GL 1.1 on Windows, and all of it on macOS, are plain symbols.
    gn_proc function = find_symbol(library, name);
    for (int i = 0; !function && i < COUNT_OF(finders); i++) {
        gn_proc finder = find_symbol(library, finders[i]);
        if (finder) function = ((gn_proc(GL_CALL *)(const char *))finder)(name);
    }
    return function;
}
#endif
