// gnomon view
#include "viewer/view.h"

const cli_command view_command = {
    .name = "view",
    .arguments = "[SCENE]",
    .summary = "Shows the scene in a window, to move its camera and lights and try each technique.",
    .options = " size animation time camera sun pass technique quality path light blur strength"
               " supersample api ",
    .examples = "  gnomon view\n"
                "  gnomon view level.glb --size 1920x1080\n"
                "  gnomon view room.glb --technique reference   # beside the ray-traced truth\n",
    .run = viewer_run};
