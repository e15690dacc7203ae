// SDL2, with no change to any shader: gn_darken reads the window's depth and multiplies.
#include "shadows.h"
#include <SDL.h>

int main(int argc, char **argv) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL cannot start");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        SDL_CreateWindow("gnomon: mask", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                         HEIGHT, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    require(window && SDL_GL_CreateContext(window), "there is no window with OpenGL 3.3");
    upload_cube();
    GLuint program = link_program(BOX_VERTEX_SHADER, BOX_FRAGMENT_SHADER("1.0"));
    box_shadows shadows = create_shadows();

    for (playback play = start_playback(argc, argv); !play.done;) {
        int width, height;
        for (SDL_Event event; SDL_PollEvent(&event);) play.done |= event.type == SDL_QUIT;
        SDL_GL_GetDrawableSize(window, &width, &height);
        glViewport(0, 0, width, height);
        mat4 view, projection;
        box boxes[BOXES];
        begin_frame(&play);
        aim_camera(width, height, view, projection);
        pose_boxes(play.seconds, boxes);
        draw_boxes(program, view, projection, boxes);

        if (play.shadows) {
            render_shadows(&shadows, view, projection, 0, boxes);
            // The shader's ambient light over its sunlight, so that shadows take only the latter.
            gn_darken(shadows.gn, &(gn_screen){.ambient = {0.45f, 0.5f, 0.625f}});
        }

        end_frame(&play);
        SDL_GL_SwapWindow(window);
    }
    gn_destroy(shadows.gn);
    SDL_Quit();
    return 0;
}
