// gn_shadow() for the host's own shaders: its source, and the table that it reads.
#pragma once
#include "shadow/view.h"

typedef ARRAY(char) char_array;

// Puts the functions into a fragment shader's source. `text` ends in a zero.
bool gn_splice_glsl(gn_host *host, const char *source, char_array *text);
bool gn_upload_light_table(device *dev, view *shot);
