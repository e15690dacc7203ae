// Finds GL functions on each platform, for hosts that give no loader.
#pragma once
#include "gnomon.h"

// The GL library of this thread's current context, or NULL if there is none.
void *gn_system_gl_open(void);
gn_proc gn_system_gl_find(void *library, const char *name);
void gn_system_gl_close(void *library);
