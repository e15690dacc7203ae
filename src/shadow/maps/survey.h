// Reads back a sparse grid of what the camera sees, a frame late so as never to wait for the GPU.
#pragma once
#include "geometry/cascades.h"
#include "shadow/screen/depth_source.h"

enum { SURVEY_POINTS = GN_SURVEY_COLUMNS * GN_SURVEY_ROWS };

typedef struct survey {
    texture samples;
    texture own_depth; // drawn from the casters, for hosts that give no depth
    GLuint buffer;
    GLsync pending;
    camera asked_of;
    mat4 former_to_screen; // of the latest result
    rect viewport;
    int frames_since_asked;
    bool outdated; // something has moved since

    float4_array read_back; // scratch
    ARRAY(double) depths;   // scratch
    int serial;             // counts the results
    ARRAY(seen_point) points;
    double usual_distance; // of the points, along the view axis; 0 if there are none
} survey;

// `viewport` is the host's, whatever the size of the source.
bool gn_survey_ask(device *dev, survey *seen, const depth_reader *reader,
                   const depth_source *source, const camera *eye, rect viewport);
// Takes the pending result if it is ready or, with `wait`, in any case.
bool gn_survey_collect(device *dev, survey *seen, bool wait);
// Drops the points and any pending result.
void gn_survey_forget(device *dev, survey *seen);
void gn_survey_free(device *dev, survey *seen);

static inline bool survey_is_due(const survey *seen) {
    return !seen->pending && seen->outdated && seen->frames_since_asked >= 4;
}
