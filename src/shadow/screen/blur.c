#include "shadow/screen/blur.h"

#include "shaders.h"
#include "shadow/screen/apply.h"

enum { MOST_BLUR_TAPS = 16 }; // on each side; wider blurs skip pixels

static const program_source blur_program = {
    "blur", {GLSL_plain_vert, GLSL_cover_vert}, {SURFACE_PIECES, GLSL_blur_frag}};

bool gn_blur_losses(screen_pass *pass) {
    device *dev = pass->dev;
    texture *losses = &pass->shot->screen.losses, *spare = &pass->shot->screen.mask;
    if (!resize_mask(pass) || !use_program(dev, &blur_program, pass->depth.options)) return false;
    draw_into_losses(pass); // in case no light has
    double radius = pass->request->blur, stride = ceil(radius / MOST_BLUR_TAPS);
    gn_use_depth(dev, &pass->shot->depth, &pass->depth);
    gn_set_blend(&dev->gl, BLEND_NONE);
    for (int up = 0; up < 2; up++) {
        gn_draw_into(&dev->gl, up ? losses : spare);
        gn_bind_texture(&dev->gl, UNIT_INPUT, up ? spare->name : losses->name);
        set_uniform(dev, "kernel",
                    f4(up ? 0 : stride, up ? stride : 0, ceil(radius / stride), stride / radius));
        cover_viewport(dev);
    }
    stage_done(dev, "blur");
    return gn_mark_tiles(pass, (rect){0, 0, pass->columns, pass->rows});
}
