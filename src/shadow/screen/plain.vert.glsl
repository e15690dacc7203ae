// For vertex shaders that hand nothing more to the fragment shader.
void pass_on() {}
