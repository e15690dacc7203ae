// A pixel's surface, as the face that holds it sees it.
gn_receiver receive(surface s) {
    choose_face(s.position);
    return gn_receive(s.position, vec3(1.0, 0.0, s.slope.x), vec3(0.0, 1.0, s.slope.y),
                      vec3(0.0, 0.0, s.error));
}
