// Puts gn_shadow() and gn_tint() into the source of a host's fragment shader.
#pragma once
#include "base/host.h"

typedef ARRAY(char) char_array;

// `text` ends in a zero.
bool gn_splice_glsl(gn_host *host, const char *source, char_array *text);
