#include "view.h"

int viewer_run(const cli_options *options) {
    (void)options;
    return cli_fail("this build has no viewer: install GLFW and DejaVu Sans (libglfw3-dev and "
                    "fonts-dejavu-core), then build again");
}
