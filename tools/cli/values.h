// Reads the values of options. Each returns false, with what it expected in error.
#pragma once

#include "cli.h"

bool parse_number(const char *text, double low, double high, double *number, scene_error *error);
bool parse_whole(const char *text, int low, int high, int *number, scene_error *error);
// names ends with NULL.
bool parse_choice(const char *text, const char *const *names, int *index, scene_error *error);
bool parse_size(const char *text, render_settings *settings, scene_error *error);
bool parse_camera(const char *text, cli_options *options, scene_error *error);
bool parse_sun(const char *text, cli_options *options, scene_error *error);
