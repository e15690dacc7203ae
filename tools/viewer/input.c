// Keys, the mouse and dropped files.
#include "viewer.h"

static const float GRAB_RADIUS = 12; // units of the overlay

static void set_time(viewer *v, double seconds) {
    v->time = CLAMP(seconds, 0, document_duration(v));
    viewer_changed(v);
}

static void use_control(viewer *v, const control *used, bool backwards) {
    v->notice.text[0] = '\0';
    v->stale = true;
    used->change(v, backwards ? -1 : 1);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    viewer *v = glfwGetWindowUserPointer(window);
    (void)scancode;
    if (action == GLFW_RELEASE) return;
    if (key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT) {
        v->playing = false;
        set_time(v, v->time + (key == GLFW_KEY_LEFT ? -1 : 1) / v->options.fps);
    }
    if (action == GLFW_REPEAT) return;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
    if (key == GLFW_KEY_R && v->path) document_load(v, v->path);
    for (int i = 0; i < control_count; i++)
        if (key == controls[i].key) use_control(v, &controls[i], modifiers & GLFW_MOD_SHIFT);
}

static drag_kind left_drag_at(viewer *v) {
    const float reach = GRAB_RADIUS * v->scale;
    float share = 0;
    vec2 handle;
    if (v->overlay_hidden) return DRAG_TURN;
    if (overlay_timeline_at(v, &share)) return DRAG_TIME;
    if (light_handle(v, handle) && glm_vec2_distance(handle, v->cursor) < reach) return DRAG_LIGHT;
    if (v->split != SPLIT_OFF &&
        fabsf(v->cursor[0] - v->split_at * (float)v->options.settings.width) < reach)
        return DRAG_SPLIT;
    return DRAG_TURN;
}

static void drag(viewer *v, const vec2 moved) {
    float share = 0;
    switch (v->drag) {
    case DRAG_NONE:
        break;
    case DRAG_TURN:
        camera_turn(v, moved);
        break;
    case DRAG_PAN:
        camera_pan(v, moved);
        break;
    case DRAG_LIGHT:
        light_drag(v, moved);
        break;
    case DRAG_TIME:
        overlay_timeline_at(v, &share);
        set_time(v, share * document_duration(v));
        break;
    case DRAG_SPLIT:
        v->split_at = glm_clamp_zo(v->cursor[0] / (float)v->options.settings.width);
        v->stale = true;
        break;
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    viewer *v = glfwGetWindowUserPointer(window);
    const control *clicked = v->overlay_hidden ? NULL : overlay_control_at(v);
    const bool right = button == GLFW_MOUSE_BUTTON_RIGHT, shift = modifiers & GLFW_MOD_SHIFT;
    v->drag = DRAG_NONE;
    if (action != GLFW_PRESS) return;
    if (clicked)
        use_control(v, clicked, right || shift);
    else if (right)
        v->drag = DRAG_LIGHT;
    else if (button == GLFW_MOUSE_BUTTON_MIDDLE || shift)
        v->drag = DRAG_PAN;
    else
        v->drag = left_drag_at(v);
    if (v->drag == DRAG_TIME) drag(v, GLM_VEC2_ZERO);
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    viewer *v = glfwGetWindowUserPointer(window);
    int window_width = 0;
    glfwGetWindowSize(window, &window_width, NULL);
    const double pixels = (double)v->options.settings.width / MAX(window_width, 1);
    vec2 cursor = {(float)(x * pixels), (float)(y * pixels)}, moved;
    glm_vec2_sub(cursor, v->cursor, moved);
    glm_vec2_copy(cursor, v->cursor);
    drag(v, moved);
}

static void on_scroll(GLFWwindow *window, double across, double up) {
    (void)across;
    camera_zoom(glfwGetWindowUserPointer(window), (float)up);
}

// The program that the file came from waits until this returns, so it is opened later.
static void on_drop(GLFWwindow *window, int count, const char **paths) {
    viewer *v = glfwGetWindowUserPointer(window);
    g_free(v->dropped);
    v->dropped = count > 0 ? g_strdup(paths[0]) : NULL;
}

static void on_refresh(GLFWwindow *window) {
    ((viewer *)glfwGetWindowUserPointer(window))->stale = true;
}

void input_attach(viewer *v) {
    glfwSetWindowUserPointer(v->window, v);
    glfwSetKeyCallback(v->window, on_key);
    glfwSetMouseButtonCallback(v->window, on_button);
    glfwSetCursorPosCallback(v->window, on_cursor);
    glfwSetScrollCallback(v->window, on_scroll);
    glfwSetDropCallback(v->window, on_drop);
    glfwSetWindowRefreshCallback(v->window, on_refresh);
}

bool input_fly(viewer *v, float seconds) {
    static const int keys[3][2] = {
        {GLFW_KEY_A, GLFW_KEY_D}, {GLFW_KEY_Q, GLFW_KEY_E}, {GLFW_KEY_S, GLFW_KEY_W}};
    vec3 way;
    for (int axis = 0; axis < 3; axis++)
        way[axis] =
            (float)(glfwGetKey(v->window, keys[axis][1]) - glfwGetKey(v->window, keys[axis][0]));
    if (glm_vec3_eq(way, 0)) return false;
    glm_vec3_scale(way, CLAMP(seconds, 1.0f / 240, 0.25f), way);
    camera_fly(v, way);
    return true;
}
