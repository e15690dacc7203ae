#include "shadow/screen/depth_source.h"

static GLint attachment_value(const gl_api *gl, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static bool is_attached(const gl_api *gl, GLenum attachment) {
    return attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

static bool attachment_is(const gl_api *gl, GLenum attachment, GLuint name) {
    return attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
           attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) == (GLint)name;
}

bool gn_framebuffer_holds(const gl_api *gl, GLuint framebuffer, GLuint name) {
    if (!framebuffer || !name) return false;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    bool holds = attachment_is(gl, GL_DEPTH_ATTACHMENT, name);
    for (int i = gl_integer(gl, GL_MAX_COLOR_ATTACHMENTS) - 1; i >= 0 && !holds; i--)
        holds = attachment_is(gl, GL_COLOR_ATTACHMENT0 + (GLenum)i, name);
    return holds;
}

// Whether the depth buffer's format has a stencil in it.
static bool has_stencil(const gl_api *gl, bool window) {
#ifdef __EMSCRIPTEN__
    if (window) return true; // a canvas that was not asked for one only hides it
#endif
    GLenum attachment = window ? GL_STENCIL : GL_DEPTH_ATTACHMENT;
    return is_attached(gl, attachment) &&
           attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
}

// Of the framebuffer that is bound for reading. False if it has no depth.
static bool depth_format_of(const gl_api *gl, bool window, texel_format *format) {
    GLenum depth = window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    GLint bits = is_attached(gl, depth)
                     ? attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)
                     : 0;
    if (!bits) return false;
    bool floats = attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    if (bits > 16 && has_stencil(gl, window))
        *format = floats ? TEXELS_DEPTH32F_STENCIL8 : TEXELS_DEPTH24_STENCIL8;
    else
        *format = floats       ? TEXELS_DEPTH32F
                  : bits <= 16 ? TEXELS_DEPTH16
                  : bits <= 24 ? TEXELS_DEPTH24
                               : TEXELS_DEPTH32;
    return true;
}

// A blit needs equal formats, and from a multisampled buffer equal rectangles too.
static bool copy_depth(device *dev, depth_reader *reader, GLuint framebuffer, rect viewport) {
    const gl_api *gl = &dev->gl;
    texel_format format;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    if (!depth_format_of(gl, framebuffer == 0, &format))
        return FAIL(&dev->host, GN_BAD_ARGUMENT,
                    "the bound framebuffer has no depth, and gn_screen.depth_texture is 0");
    int right = viewport.x + viewport.width, top = viewport.y + viewport.height;
    if (!gn_texture_resize(gl, &reader->copy, format, int_max(right, 1), int_max(top, 1)))
        return false;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, reader->copy.framebuffer);
    gl->BlitFramebuffer(viewport.x, viewport.y, right, top, viewport.x, viewport.y, right, top,
                        GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    stage_done(dev, "depth copy");
    return true;
}

// Asked afresh each time, since a host that resizes gets the same name for another texture.
static bool learn_texture(device *dev, depth_reader *reader, const gn_screen *screen,
                          texel_format *format) {
    const gl_api *gl = &dev->gl;
    if (!gl->IsTexture(screen->depth_texture))
        return FAIL(&dev->host, GN_BAD_ARGUMENT,
                    "gn_screen.depth_texture is not a texture; for a renderbuffer, as raylib's "
                    "RenderTexture has, pass 0 with its framebuffer bound");
    if (screen->depth_format != GN_DEPTH_WINDOW) return true;
    if (!reader->inspector) gl->GenFramebuffers(1, &reader->inspector);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, reader->inspector);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                             screen->depth_texture, 0);
    depth_format_of(gl, false, format);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    return true;
}

// The nearness that a point gains by coming nearer by the width of its pixel.
static double pixel_depth_at(const camera *eye, int width, double nearness) {
    vec3 point = m4_project(&eye->from_screen, (vec3){0, 0, nearness});
    vec3 next = m4_project(&eye->from_screen, (vec3){2.0 / width, 0, nearness});
    vec3 farther = v3_step(point, eye->forward, v3_distance(point, next));
    return nearness - m4_project(&eye->to_screen, farther).z;
}

depth_source gn_window_depth(GLuint name, texel_format format, rect viewport, bool reversed,
                             const camera *eye, double distance) {
    // A value is rounded to the format, and before that by a few steps of a float near 1.
    bool floats = format == TEXELS_DEPTH32F || format == TEXELS_DEPTH32F_STENCIL8;
    double error = format == TEXELS_DEPTH16 ? 0x1.8p-16 : floats && reversed ? 0 : 0x4p-24;
    double last = distance < eye->far_distance ? gn_camera_nearness_at(eye, distance) : 0;
    unsigned options =
        (reversed ? GN_REVERSED_DEPTH : 0u) | (viewport.x || viewport.y ? GN_OFFSET_VIEWPORT : 0u);
    double nearest = pixel_depth_at(eye, viewport.width, 1),
           halfway = pixel_depth_at(eye, viewport.width, 0.5);
    return (depth_source){name, viewport, options,
                          .limits =
                              f4(error, last, 2 * (nearest - halfway), 2 * halfway - nearest)};
}

static void make_sampler(const gl_api *gl, GLuint *sampler) {
    gl->GenSamplers(1, sampler);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, GL_REPEAT);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, GL_REPEAT);
}

bool gn_find_depth(device *dev, depth_reader *reader, const gn_screen *screen, GLuint framebuffer,
                   rect viewport, bool reversed, const camera *eye, double distance,
                   depth_source *out) {
    if (!reader->sampler) make_sampler(&dev->gl, &reader->sampler);
    if (!screen->depth_texture) {
        if (!copy_depth(dev, reader, framebuffer, viewport)) return false;
        *out = gn_window_depth(reader->copy.name, reader->copy.format, viewport, reversed, eye,
                               distance);
        // A resolve takes one sample, which may lie anywhere in its pixel.
        dev->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        out->options |= gl_integer(&dev->gl, GL_SAMPLES) > 1 ? GN_MULTISAMPLED : 0u;
        return true;
    }
    texel_format format = TEXELS_DEPTH24; // also for window depth in a colour texture
    if (!learn_texture(dev, reader, screen, &format)) return false;
    *out = gn_window_depth(screen->depth_texture, format, viewport, reversed, eye, distance);
    if (screen->depth_format == GN_DEPTH_WINDOW) return true;
    bool packed = screen->depth_format == GN_DEPTH_PACKED;
    double scale = screen->depth_scale > 0 ? screen->depth_scale : 1;
    vec4 terms = gn_camera_nearness(eye);
    out->options |= GN_LINEAR_DEPTH | (packed ? GN_PACKED_DEPTH : 0);
    out->nearness = f4(terms.x * scale, terms.y, terms.z * scale, terms.w);
    out->limits.x = packed ? 0x4p-24f : 0;
    // What the host cleared to the far plane may round to just short of it.
    if (isfinite(eye->far_distance))
        out->limits.y =
            (float)greater(out->limits.y, gn_camera_nearness_at(eye, eye->far_distance * 0.9999));
    return true;
}

void gn_use_depth(device *dev, const depth_reader *reader, const depth_source *source) {
    gn_bind_texture(&dev->gl, UNIT_SOURCE, source->name);
    dev->gl.BindSampler(gl_unit_number(&dev->gl, UNIT_SOURCE), reader->sampler);
    set_uniform(dev, "source_viewport", f4_from_rect(source->viewport));
    set_uniform(dev, "source_nearness", source->nearness);
    set_uniform(dev, "source_limits", source->limits);
}

void gn_depth_reader_free(device *dev, depth_reader *reader) {
    gn_texture_free(&dev->gl, &reader->copy);
    dev->gl.DeleteSamplers(1, &reader->sampler);
    dev->gl.DeleteFramebuffers(1, &reader->inspector);
}
