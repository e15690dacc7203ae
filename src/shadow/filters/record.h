// A face as the filters read it: the rows of constants.glsl.
#pragma once
#include "shadow/view.h"

// The shader pieces that read it, for the files that include shaders.h.
#define FILTER_PIECES                                                                              \
    GLSL_receiver, GLSL_patterns, GLSL_classic, GLSL_narrow, GLSL_sweep, GLSL_glass,               \
        GLSL_penumbra, GLSL_choice

static inline unsigned options_of_quality(gn_quality quality) {
    return quality == GN_QUALITY_HIGH ? GN_FINE : quality == GN_QUALITY_LOW ? GN_COARSE : 0;
}

typedef struct face_record {
    float4 rows[GN_FACE_ROWS];
    unsigned options; // with the filter
} face_record;

// Without the filter.
unsigned gn_face_options(const light *owner, const face_maps *maps);
// `to_world` is from the space in which the shader has its points.
void gn_record_face(const view *shot, const light *owner, const face_maps *maps,
                    const mat4 *to_world, face_record *out);
