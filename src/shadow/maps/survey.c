#include "shadow/maps/survey.h"

#include "shaders.h"

#define MOST_DRIFT 0.25   // of a point's distance; faster motion seldom lasts
#define PLAIN_WEIGHT 0.08 // of a pixel on a plain surface, against one among outlines

static const program_source survey_program = {
    "survey", {GLSL_plain_vert, GLSL_cover_vert}, {GLSL_constants, GLSL_depth, GLSL_survey_frag}};

static void drop_pending(const gl_api *gl, survey *seen) {
    if (seen->pending) gl->DeleteSync(seen->pending);
    seen->pending = NULL;
}

bool gn_survey_ask(device *dev, survey *seen, const depth_reader *reader,
                   const depth_source *source, const camera *eye, rect viewport) {
    const gl_api *gl = &dev->gl;
    if (!gn_texture_resize(gl, &seen->samples, TEXELS_RGBA32UI, GN_SURVEY_COLUMNS,
                           GN_SURVEY_ROWS) ||
        !use_program(dev, &survey_program, source->options))
        return false;
    gn_draw_into(gl, &seen->samples);
    gn_use_depth(dev, reader, source);
    cover_viewport(dev);

    if (!seen->buffer) gl->GenBuffers(1, &seen->buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, seen->buffer);
    gl->BufferData(GL_PIXEL_PACK_BUFFER, sizeof(float4[SURVEY_POINTS]), NULL, GL_STREAM_READ);
    gl->ReadPixels(0, 0, GN_SURVEY_COLUMNS, GN_SURVEY_ROWS, GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    drop_pending(gl, seen);
    seen->pending = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    seen->asked_of = *eye;
    seen->viewport = viewport;
    seen->frames_since_asked = 0;
    seen->outdated = false;
    stage_done(dev, "survey");
    return true;
}

// The world-space step for a step in screen space, from a point whose w was `w`.
static vec3 world_step(const camera *eye, vec3 position, double w, vec3 step) {
    vec4 moved = m4_apply(&eye->from_screen, v4_from(step, 0));
    return v3_scale(v3_step(v4_xyz(moved), position, -moved.w), 1 / w);
}

static void place_sample(const survey *seen, int index, float4 sample, bool mirrored,
                         seen_point *point) {
    const camera *eye = &seen->asked_of;
    int column = index % GN_SURVEY_COLUMNS, row = index / GN_SURVEY_COLUMNS;
    vec4 screen = {(2 * column + 1.0) / GN_SURVEY_COLUMNS - 1, (2 * row + 1.0) / GN_SURVEY_ROWS - 1,
                   sample.x, 1};
    vec4 world = m4_apply(&eye->from_screen, screen);
    double right = 2.0 / seen->viewport.width, up = 2.0 / seen->viewport.height;
    vec3 position = v4_divide(world);
    vec3 across = world_step(eye, position, world.w, (vec3){right, 0, right * sample.y});
    vec3 upward = world_step(eye, position, world.w, (vec3){0, up, up * sample.z});
    vec3 normal = v3_cross(across, upward);
    *point =
        (seen_point){.position = position, .across = across, .up = upward, .cluttered = sample.w};
    point->normal = v3_scale(normal, (mirrored ? -1 : 1) / greater(v3_length(normal), 1e-300));
    point->pixel_width = v3_length(world_step(eye, position, world.w, (vec3){right, 0, 0}));
}

// As if the point were fixed to the camera.
static vec3 drift_of(const survey *seen, vec3 position) {
    const camera *eye = &seen->asked_of;
    vec4 screen = m4_apply(&seen->former_to_screen, v4_from(position, 1));
    vec3 drift = v3_sub(v4_divide(m4_apply(&eye->from_screen, screen)), position);
    double length = v3_length(drift), most = MOST_DRIFT * fabs(camera_distance(eye, position));
    return length > 0 && length < HUGE_VAL ? v3_scale(drift, lesser(1, most / length))
                                           : (vec3){0, 0, 0};
}

// Bins are even in whatever a pixel's size is even in.
static double binned_depth(const camera *eye, vec3 position) {
    double distance = camera_distance(eye, position);
    return eye->perspective ? log(greater(distance, eye->near_distance)) : distance;
}

static void bin_points(survey *seen, double *depths) {
    double nearest = HUGE_VAL, farthest = -HUGE_VAL, sum = 0;
    for (int i = 0; i < seen->points.count; i++) {
        depths[i] = binned_depth(&seen->asked_of, seen->points.items[i].position);
        nearest = lesser(nearest, depths[i]);
        farthest = greater(farthest, depths[i]);
        sum += depths[i];
    }
    double mean = sum / int_max(seen->points.count, 1);
    for (int i = 0; i < seen->points.count; i++) {
        seen_point *point = &seen->points.items[i];
        double share = (depths[i] - nearest) / greater(farthest - nearest, 1e-30);
        point->depth_bin = (int)clamped(share * DEPTH_BINS, 0, DEPTH_BINS - 1);
        // Things look smaller far away, so a pixel there is likelier to hold a shadow's edge.
        point->plain =
            PLAIN_WEIGHT * (seen->asked_of.perspective ? exp(0.3 * (depths[i] - mean)) : 1);
    }
    seen->usual_distance = !seen->points.count ? 0 : seen->asked_of.perspective ? exp(mean) : mean;
}

// Small things close together shade each other, and the bias loses most there.
static void weigh_points(survey *seen) {
    double sum = 0;
    for (int i = 0; i < seen->points.count; i++)
        sum += seen->points.items[i].plain + seen->points.items[i].cluttered;
    for (int i = 0; i < seen->points.count; i++) {
        seen->points.items[i].plain *= seen->points.count / sum;
        seen->points.items[i].cluttered *= seen->points.count / sum;
    }
}

bool gn_survey_collect(device *dev, survey *seen, bool wait) {
    const gl_api *gl = &dev->gl;
    if (!seen->pending) return true;
    GLint status = GL_SIGNALED;
    if (!wait) gl->GetSynciv(seen->pending, GL_SYNC_STATUS, 1, NULL, &status);
    if (status != GL_SIGNALED) return true;
    if (!RESERVE(&dev->host, &seen->points, SURVEY_POINTS) ||
        !RESERVE(&dev->host, &seen->read_back, SURVEY_POINTS) ||
        !RESERVE(&dev->host, &seen->depths, SURVEY_POINTS))
        return false;
    drop_pending(gl, seen);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, seen->buffer);
    bool read = gn_read_buffer(gl, GL_PIXEL_PACK_BUFFER, seen->read_back.items,
                               sizeof(float4[SURVEY_POINTS]));
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (!read) return FAIL(&dev->host, GN_GL_FAILED, "GL would not read back a buffer");

    bool same_shot = seen->points.count > 0, mirrored = camera_is_mirrored(&seen->asked_of);
    seen->points.count = 0;
    for (int i = 0; i < SURVEY_POINTS; i++) {
        float4 sample = seen->read_back.items[i];
        if (!(sample.x > 0)) continue;
        seen_point *point = &seen->points.items[seen->points.count];
        place_sample(seen, i, sample, mirrored, point);
        seen->points.count +=
            isfinite(v3_dot(point->position, v3_add(point->across, point->up))) != 0;
    }
    for (int i = 0; same_shot && i < seen->points.count; i++)
        seen->points.items[i].drift = drift_of(seen, seen->points.items[i].position);
    seen->former_to_screen = seen->asked_of.to_screen;
    bin_points(seen, seen->depths.items);
    weigh_points(seen);
    seen->serial++;
    return true;
}

void gn_survey_forget(device *dev, survey *seen) {
    drop_pending(&dev->gl, seen);
    seen->points.count = 0;
    seen->outdated = true;
}

void gn_survey_free(device *dev, survey *seen) {
    drop_pending(&dev->gl, seen);
    gn_texture_free(&dev->gl, &seen->samples);
    gn_texture_free(&dev->gl, &seen->own_depth);
    dev->gl.DeleteBuffers(1, &seen->buffer);
    gn_release(&dev->host, seen->points.items);
    gn_release(&dev->host, seen->read_back.items);
    gn_release(&dev->host, seen->depths.items);
}
