#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Makes a mesh of any bytes, and returns whether the library took it.
bool try_mesh(const uint8_t *data, size_t size);
