#include "shadow/screen/finish.h"

#include "shadow/screen/weights.h"

static float4 channel_strengths(const screen_pass *pass) {
    float strengths[4] = {0};
    for (int i = 0; pass->light_count && i < 4; i++) {
        int index = pass->options & GN_CHANNELED ? int_min(i, pass->light_count - 1) : 0;
        strengths[i] = light_of_pass(pass, index)->given.strength;
    }
    return f4(strengths[0], strengths[1], strengths[2], strengths[3]);
}

unsigned gn_finishing_options(const screen_pass *pass, bool weighs) {
    return (weighs ? pass->options | pass->late_weights : pass->options & ~(unsigned)GN_CHANNELED) |
           (pass->target_viewport.x || pass->target_viewport.y ? GN_OFFSET_TARGET : 0u);
}

void gn_use_finishing(const screen_pass *pass) {
    device *dev = pass->dev;
    float4 strengths = channel_strengths(pass);
    set_uniform(dev, "strengths", strengths);
    set_uniform(dev, "dark_losses", pass->skips_dark ? strengths : f4(0, 0, 0, 0));
    set_uniform(dev, "target_viewport", f4_from_rect(pass->target_viewport));
    if (pass->late_weights) gn_use_weights(pass, light_of_pass(pass, 0));
}
