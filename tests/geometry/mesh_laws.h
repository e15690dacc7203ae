// What must hold of every mesh that the library accepts.
#pragma once
#include "geometry/shape.h"

// Each returns the first law that is broken, or NULL.
const char *weld_problem(const welded_mesh *mesh);
// `mesh` is as gn_shape_build left it.
const char *shape_problem(const welded_mesh *mesh, const shape *form);
