// The pictures of gn_inspect.
#pragma once
#include "shadow/screen/pass.h"

// Draws over the pass's viewport in a framebuffer. The pass is as gn_draw_losses takes it.
bool gn_draw_inspection(screen_pass *pass, gn_picture picture, GLuint framebuffer);
