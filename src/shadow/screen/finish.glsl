// From the light that a pixel loses to its mask.

uniform highp sampler2D gn_input; // the losses
uniform vec4 target_viewport;

flat in vec4 least_loss;

// Counted from the viewport's corner.
vec2 own_pixel() {
    return gl_FragCoord.xy - (GN_HAS(GN_OFFSET_TARGET) ? target_viewport.xy : vec2(0.0));
}

vec4 loss_at(vec2 pixel) {
    if (!GN_HAS(GN_READS_LOSSES)) return vec4(0.0);
    return textureLod(gn_input, pixel * (1.0 / vec2(textureSize(gn_input, 0))), 0.0);
}

// It weighs the losses, if the filters have not.
vec4 mask_of(surface s, vec4 loss) {
    loss = max(loss, least_loss);
    if (GN_HAS(GN_WEIGHTED))
        loss.rgb =
            GN_HAS(GN_CHANNELED) ? weigh_losses(s, loss) : weigh_losses(s, vec4(1.0)) * loss.rgb;
    // The sky has no weights, and may show through a hole in a dark tile that no probe found.
    if ((GN_HAS(GN_WEIGHTED) || !GN_HAS(GN_READS_LOSSES)) && !is_shaded(s.position.z))
        loss = vec4(0.0);
    return vec4(1.0 - loss.rgb, 1.0);
}
