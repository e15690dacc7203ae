// The table of every light's faces, which gn_shadow() reads, and the mask for a cube or a cascade.
#pragma once
#include "shadow/view.h"

bool gn_upload_light_table(device *dev, view *shot);
