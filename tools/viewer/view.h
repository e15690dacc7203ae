#pragma once

#include "cli/cli.h"

// Shows the scene in a window until that is closed. Returns the exit status.
int viewer_run(const cli_options *options);
