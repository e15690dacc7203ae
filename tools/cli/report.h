// The page that gnomon compare writes: report/ and a comparison, as one HTML file.
#pragma once

#include "cli.h"

// Adds a picture to a JSON object, as a data URL.
bool report_add_picture(cJSON *object, const char *name, const uint8_t *rgba, int width, int height,
                        scene_error *error);
// Adds "truth" and "scored": the colours and the alpha, apart so that a browser keeps both.
bool report_add_truth(cJSON *report, const uint8_t *truth, int width, int height,
                      scene_error *error);
bool report_write(const char *path, const cJSON *report, scene_error *error);
