#include "headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

static bool has_extension(const char *list, const char *name) {
    return list && strstr(list, name);
}

static bool bind_api(headless_api api) {
    return eglBindAPI(api == HEADLESS_GLES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

// Displays are never terminated: all contexts of a process share one for each device.
static bool open_on(headless *gl, EGLenum platform, void *device) {
    // clang-format off
    static const EGLint versions[][7] = {
        [HEADLESS_GL] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                         EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                         EGL_NONE},
        [HEADLESS_GLES] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}};
    // clang-format on
    const EGLint kind = gl->api == HEADLESS_GLES ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT;
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, kind, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;

    gl->display = eglGetPlatformDisplay(platform, device, NULL);
    if (!gl->display || !eglInitialize(gl->display, NULL, NULL) || !bind_api(gl->api) ||
        !eglChooseConfig(gl->display, wanted, &config, 1, &count) || count == 0)
        return false;
    gl->context = eglCreateContext(gl->display, config, EGL_NO_CONTEXT, versions[gl->api]);
    if (gl->context && !headless_make_current(gl)) headless_close(gl);
    return gl->context != NULL;
}

// The device platform is the only one on which NVIDIA's driver runs without a display.
static bool open_on_gpu(headless *gl) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)headless_load("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)headless_load("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count)) return false;
    for (int i = 0; i < count; i++) {
        if (has_extension(describe(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software"))
            continue;
        if (open_on(gl, EGL_PLATFORM_DEVICE_EXT, devices[i])) return true;
    }
    return false;
}

const char *headless_open(headless *gl, headless_api api) {
    *gl = (headless){.api = api};
    const char *platforms = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const char *software = getenv("LIBGL_ALWAYS_SOFTWARE");
    const bool try_gpu = !software || strcmp(software, "0") == 0;

    if (try_gpu && has_extension(platforms, "EGL_EXT_platform_device") && open_on_gpu(gl))
        return NULL;
    if (has_extension(platforms, "EGL_MESA_platform_surfaceless") &&
        open_on(gl, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return NULL;
    return api == HEADLESS_GLES
               ? "no EGL driver offers OpenGL ES 3.0 (install libegl-mesa0 and libgl1-mesa-dri)"
               : "no EGL driver offers OpenGL 3.3 (install libegl-mesa0 and libgl1-mesa-dri)";
}

bool headless_make_current(const headless *gl) {
    return bind_api(gl->api) &&
           eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
}

void headless_close(headless *gl) {
    if (!gl->context) return;
    if (eglGetCurrentContext() == gl->context)
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(gl->display, gl->context);
    gl->context = NULL;
}

void (*headless_load(const char *name))(void) {
    return eglGetProcAddress(name);
}
