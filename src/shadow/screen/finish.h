// For the programs with finish.glsl, which multiply the mask into a target.
#pragma once
#include "shadow/screen/pass.h"

unsigned gn_finishing_options(const screen_pass *pass, bool weighs);
// Sets the uniforms of the program in use, but for the depth's.
void gn_use_finishing(const screen_pass *pass);
