/* The most that a file may hold. docs/formats.md lists these for users. */
#ifndef SCENE_LIMITS_H
#define SCENE_LIMITS_H

enum {
    SCENE_MAX_FILE_BYTES = 2000 * 1000 * 1000,
    SCENE_MAX_JSON_BYTES = 256 << 20,
    SCENE_MAX_IMAGE_SIDE = 16384,
    SCENE_MAX_TEXELS = 1 << 30,    /* of all images */
    SCENE_MAX_VERTICES = 1 << 26,  /* of one primitive, and as many triangles */
    SCENE_MAX_TRIANGLES = 1 << 30, /* every instance counted */
    SCENE_MAX_INSTANCES = 4 * 1000 * 1000,
    SCENE_MAX_LIGHTS = 1024,
    SCENE_MAX_BONES = 4096,  /* of one skin */
    SCENE_MAX_MORPHS = 1024, /* of one mesh */
    SCENE_MAX_NESTING = 4096,
    SCENE_MAX_SECONDS = 86400, /* of a clip */
    SCENE_MAX_GIGABYTES = 16,  /* of the whole scene, unpacked */
    /* Files may unpack to this many bytes, and SCENE_MAX_EXPANSION more for each of theirs. */
    SCENE_FREE_BYTES = 128 << 20,
    SCENE_MAX_EXPANSION = 256
};

/* So that squared distances still fit a float. */
#define SCENE_MAX_COORDINATE 1e15
/* Of the scene's diagonal, so that squared areas do. */
#define SCENE_MIN_SIZE 1e-7
/* A light that is on is from the inverse of this to this bright, so that it can be exposed for. */
#define SCENE_MAX_BRIGHTNESS 1e20

#endif
