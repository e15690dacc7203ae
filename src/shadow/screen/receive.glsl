// A pixel's surface, as the face that holds it sees it.
gn_receiver receive(surface s) {
    // Until a face is chosen, the matrix is the first one's.
    if (GN_HAS(GN_CUBE))
        chosen_face = gn_cube_face(along_axes((gn_to_light() * vec4(s.position, 1.0)).xyw));
    return gn_receive(s.position, vec3(1.0, 0.0, s.slope.x), vec3(0.0, 1.0, s.slope.y),
                      vec3(0.0, 0.0, s.error));
}

// Whether it is turned from the light by more than a curve or a shallow crease could explain.
bool clearly_away(surface s, gn_receiver r) {
    return r.away && (s.flat_enough || (s.wobble < 0.3 && r.facing < -1.5 * s.wobble));
}
