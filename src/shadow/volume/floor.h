// Most of a depth-pass wall lies under the ground, where it counts nothing but still costs fill.
// So walls are cut at a plane under all the casters, and the GPU itself drops their lower parts
// unless some pixel shows a surface down there.
#pragma once
#include "shadow/screen/pass.h"

// Sets the view's volumes.floor, and draws volumes.under_floor.
bool gn_find_floor(const screen_pass *pass);
