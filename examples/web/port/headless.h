// Stands in for tools/headless on the web, where GL is linked in and gnomon finds it itself.
#pragma once
#include <GLES3/gl3.h>
#include <stdbool.h>

#define headless_load NULL
