// A light that is weak beside another casts faint shadows, whose errors show less.
#pragma once
#include "shadow/view.h"

// Notes on each of the survey's points how bright its brightest light is.
void gn_find_brightest(view *shot);
// Afterwards: how much a light's errors count at such a point, up to 1.
double gn_contrast_at(const light *source, const seen_point *point);
