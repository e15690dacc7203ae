// The table that gn_shadow() reads in the host's own shaders.
#pragma once
#include "shadow/view.h"

bool gn_upload_light_table(device *dev, view *shot);
