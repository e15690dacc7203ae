// GLFW and a forward shader that calls gn_shadow(), under MSAA. There is no depth pass.
#include "glfw_window.h"
#include "shadows.h"

int main(int argc, char **argv) {
    GLFWwindow *window = open_window("gnomon: forward", 4, true);
    upload_cube();
    GLuint plain = link_program(BOX_VERTEX_SHADER, BOX_FRAGMENT_SHADER("1.0"));

    box_shadows shadows = create_shadows();
    const char *source = gn_glsl(shadows.gn, BOX_FRAGMENT_SHADER("gn_shadow(0, position)"));
    GLuint shadowed = link_program(BOX_VERTEX_SHADER, source);
    gn_attach(shadows.gn, shadowed);

    for (playback play = start_playback(argc, argv);
         !play.done && !glfwWindowShouldClose(window);) {
        int width, height;
        glfwPollEvents();
        glfwGetFramebufferSize(window, &width, &height);
        if (!width || !height) continue; // minimised
        glViewport(0, 0, width, height);
        mat4 view, projection;
        box boxes[BOXES];
        begin_frame(&play);
        aim_camera(width, height, view, projection);
        pose_boxes(play.seconds, boxes);

        if (play.shadows) render_shadows(&shadows, view, projection, 0, boxes);
        draw_boxes(play.shadows ? shadowed : plain, view, projection, boxes);

        end_frame(&play);
        glfwSwapBuffers(window);
    }
    gn_destroy(shadows.gn);
    glfwTerminate();
    return 0;
}
