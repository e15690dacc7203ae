// The window of the GLFW examples.
#pragma once
#include "example.h"
#include <GLFW/glfw3.h>

// Its OpenGL 3.3 context is made current.
static inline GLFWwindow *open_window(const char *title, int samples, bool resizable) {
    require(glfwInit(), "GLFW cannot start");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, samples);
    glfwWindowHint(GLFW_RESIZABLE, resizable);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, title, NULL, NULL);
    require(window, "there is no window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    return window;
}
