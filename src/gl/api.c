#include "gl/api.h"

#include "gl/system.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>
#endif

enum { USUAL_FIRST_UNIT = 28 }; // the last four that every ES 3.0 context has

typedef struct gl_entry {
    char name[40];
    size_t offset; // in gl_api
} gl_entry;
#define GL_ENTRY(result, name, parameters) {"gl" #name, offsetof(gl_api, name)},

static gn_proc find_function(const gl_api *gl, const char *name) {
    return gl->library ? gn_system_gl_find(gl->library, name) : gl->host->desc.load(name);
}

static bool load_functions(gl_api *gl, const gl_entry *entries, int count) {
    for (int i = 0; i < count; i++) {
        gn_proc function = find_function(gl, entries[i].name);
        if (!function) return FAIL(gl->host, GN_UNSUPPORTED, "GL has no %s", entries[i].name);
        memcpy((char *)gl + entries[i].offset, &function, sizeof function);
    }
    return true;
}

// Ten times the major version plus the minor, or 0 after reporting why it will not do.
static int read_version(gl_api *gl) {
    static const gl_entry first[] = {GL_ENTRY(, GetString, )};
    if (!gl->host->desc.load) gl->library = gn_system_gl_open();
    bool found = gl->library || gl->host->desc.load;
    if (found && !load_functions(gl, first, 1)) return 0;
    const char *text = found ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!text) return FAIL(gl->host, GN_UNSUPPORTED, "no GL context is current on this thread");
    gl->es = strncmp(text, "OpenGL ES", 9) == 0;
    char *dot;
    long major = strtol(text + strcspn(text, "0123456789"), &dot, 10);
    int version = (int)(10 * major + (*dot == '.' ? strtol(dot + 1, NULL, 10) : 0));
    if (version >= (gl->es ? 30 : 33)) return version;
    return FAIL(gl->host, GN_UNSUPPORTED,
                "the context is %.60s; gnomon needs OpenGL 3.3, OpenGL ES 3.0 or WebGL2 "
                "(raylib: GRAPHICS_API_OPENGL_ES3; Emscripten: -sMAX_WEBGL_VERSION=2)",
                text);
}

static bool has_extension(const gl_api *gl, const char *name) {
#ifdef __EMSCRIPTEN__
    // WebGL lists what it could offer, and has it only once it is asked for.
    if (!emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name))
        return false;
#endif
    GLint count = gl_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++) {
        const char *extension = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (extension && strcmp(extension, name) == 0) return true;
    }
    return false;
}

// A loader may return a pointer for any name, so only the version and extensions count.
static void load_optional(gl_api *gl, const gl_entry *entries, int count, bool in_core,
                          const char *extension, const char *suffix) {
    if (!in_core && !has_extension(gl, extension)) return;
    for (int i = 0; i < count; i++) {
        char name[2 * sizeof entries->name];
        snprintf(name, sizeof name, "%.39s%s", entries[i].name, in_core ? "" : suffix);
        gn_proc function = find_function(gl, name);
        memcpy((char *)gl + entries[i].offset, &function, sizeof function);
    }
}

static void find_features(gl_api *gl, int version) {
    static const gl_entry indexed[] = {INDEXED_GL_FUNCTIONS(GL_ENTRY)};
    static const gl_entry blend[] = {INDEXED_BLEND_GL_FUNCTIONS(GL_ENTRY)};
    static const gl_entry polygon[] = {GL_ENTRY(, PolygonMode, )};
    static const gl_entry clip[] = {CLIP_GL_FUNCTIONS(GL_ENTRY)};
    if (gl->es) {
        const char *extension = "GL_OES_draw_buffers_indexed";
        load_optional(gl, indexed, COUNT_OF(indexed), version >= 32, extension, "OES");
        load_optional(gl, blend, COUNT_OF(blend), version >= 32, extension, "OES");
        load_optional(gl, clip, COUNT_OF(clip), false, "GL_EXT_clip_control", "EXT");
        load_optional(gl, polygon, COUNT_OF(polygon), false, "GL_NV_polygon_mode", "NV");
        gl->features = (has_extension(gl, "GL_EXT_depth_clamp") ? HAS_DEPTH_CLAMP : 0u) |
                       (has_extension(gl, "GL_EXT_clip_cull_distance") ? HAS_CLIP_DISTANCES : 0u) |
                       (version >= 31 ? HAS_SAMPLE_MASK : 0u);
        return;
    }
    load_optional(gl, indexed, COUNT_OF(indexed), true, "", "");
    load_optional(gl, blend, COUNT_OF(blend), version >= 40, "GL_ARB_draw_buffers_blend", "ARB");
    load_optional(gl, clip, COUNT_OF(clip), version >= 45, "GL_ARB_clip_control", "");
    bool fixed = gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    gl->features = HAS_DESKTOP | HAS_DEPTH_CLAMP | HAS_CLIP_DISTANCES | HAS_SAMPLE_MASK |
                   (fixed ? HAS_FIXED_FUNCTION : 0u);
}

// Every context counts its names from 1, so the badge also carries a number from this address.
static float badge_number(const gl_api *gl) {
    return -1001.0f - (float)((uintptr_t)gl / 16 % 0x7FFFF1);
}

static bool badge_is_current(const gl_api *gl) {
    if (!gl->badge || !gl->IsSampler(gl->badge)) return false;
#ifdef __EMSCRIPTEN__
    return true; // no name is used twice there, and a query is slow
#else
    float number = 0;
    gl->GetSamplerParameterfv(gl->badge, GL_TEXTURE_MIN_LOD, &number);
    return number == badge_number(gl);
#endif
}

bool gn_gl_is_current(const gl_api *gl) {
    return badge_is_current(gl) ||
           FAIL(gl->host, GN_GL_FAILED,
                "gn_create's GL context is not current; if it is lost, call gn_destroy and "
                "gn_create again");
}

static void GL_CALL keep_names(GLint count, const GLuint *names) {
    (void)count, (void)names;
}
static void GL_CALL keep_program(GLuint name) {
    (void)name;
}
static void GL_CALL keep_sync(GLsync sync) {
    (void)sync;
}

void gn_gl_guard_deletion(gl_api *gl) {
    if (badge_is_current(gl)) return;
    gl->DeleteBuffers = gl->DeleteFramebuffers = gl->DeleteSamplers = keep_names;
    gl->DeleteTextures = gl->DeleteVertexArrays = keep_names;
    gl->DeleteProgram = keep_program;
    gl->DeleteSync = keep_sync;
}

static bool choose_units(gl_api *gl) {
    int units = gl_integer(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    gl->first_unit = gl->host->desc.first_unit ? gl->host->desc.first_unit : USUAL_FIRST_UNIT;
    if (gl->first_unit < 0 || gl->first_unit > units - KEPT_UNITS)
        return FAIL(gl->host, GN_BAD_ARGUMENT, "gn_desc.first_unit is %d, but GL has %d units",
                    gl->first_unit, units);
    bool room_below = gl->first_unit >= UNIT_COUNT - KEPT_UNITS;
    gl->first_scratch_unit = room_below ? 0 : gl->first_unit + KEPT_UNITS;
    return true;
}

// Not under ANGLE or the like, whose own limits and allocator then apply.
static void detect_llvmpipe(gl_api *gl) {
    gl->llvmpipe = strncmp((const char *)gl->GetString(GL_RENDERER), "llvmpipe (", 10) == 0 &&
                   gl_integer(gl, GL_MAX_VERTEX_OUTPUT_COMPONENTS) >= 128 &&
                   gl_integer(gl, GL_MAX_FRAGMENT_INPUT_COMPONENTS) >= 128;
#ifdef __GLIBC__
    // It takes megabytes from malloc in each frame, which glibc would return to the system and
    // fault in anew. Once glibc has freed a block, it keeps up to twice that size. It
    // ignores blocks of 32 MB or more.
    void *volatile block = gl->llvmpipe ? malloc(31 << 20) : NULL;
    free(block);
#endif
}

bool gn_gl_load(gl_api *gl, gn_host *host) {
    static const gl_entry common[] = {COMMON_GL_FUNCTIONS(GL_ENTRY)
                                          READ_BACK_GL_FUNCTIONS(GL_ENTRY)};
    static const gl_entry desktop[] = {DESKTOP_GL_FUNCTIONS(GL_ENTRY)};
    static const gl_entry es[] = {ES_GL_FUNCTIONS(GL_ENTRY)};
    gl->host = host;
    int version = read_version(gl);
    if (!version || !load_functions(gl, common, COUNT_OF(common)) ||
        !load_functions(gl, gl->es ? es : desktop, gl->es ? COUNT_OF(es) : COUNT_OF(desktop)))
        return false;
    find_features(gl, version);
    detect_llvmpipe(gl);
    gl->max_texture_size = gl_integer(gl, GL_MAX_TEXTURE_SIZE);
    if (!choose_units(gl)) return false;
    gl->GenSamplers(1, &gl->badge);
    gl->SamplerParameterf(gl->badge, GL_TEXTURE_MIN_LOD, badge_number(gl));
    return gn_gl_is_current(gl);
}

void gn_gl_unload(gl_api *gl) {
    if (gl->badge) gl->DeleteSamplers(1, &gl->badge);
    if (gl->library) gn_system_gl_close(gl->library);
}
