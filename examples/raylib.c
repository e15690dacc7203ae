// raylib's own shader, models and skeletal animation, through gnomon_raylib.h.
#include "example.h"
#include <gnomon_raylib.h>

static Color to_color(const float *colour) {
    return ColorFromNormalized((Vector4){fminf(colour[0], 1), colour[1], colour[2], 1});
}

int main(int argc, char **argv) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(WIDTH, HEIGHT, "gnomon: raylib");
    Camera3D camera = {.position = {0, 5, 9}, .target = {0, 0.5f, 0}, .up = {0, 1, 0}, .fovy = 45};
    Model cube = LoadModelFromMesh(GenMeshCube(2, 2, 2)), arm = LoadModel(ARM_MODEL);
    int clip_count = 0;
    ModelAnimation *clips = LoadModelAnimations(ARM_MODEL, &clip_count);
    require(clip_count > 0, "there is no animation in " ARM_MODEL);
    Vector3 origin = {0, 0, 0}, arm_position = {-5.5f, 0, -0.5f};
    gn_raylib shadows = gn_raylib_create(NULL);
    gn_light light = sun;
    light.strength = 0.6f; // raylib's shader has no lighting, and so no ambient light to spare

    for (playback play = start_playback(argc, argv); !play.done && !WindowShouldClose();) {
        box boxes[BOXES];
        begin_frame(&play);
        pose_boxes(play.seconds, boxes);
        UpdateModelAnimation(arm, clips[0], (uint8_t)fmodf(play.seconds * 60, 236));
        glGetError(); // raylib 5.5 raises one here for a mesh without normals
        BeginDrawing();
        ClearBackground(to_color(sky));
        BeginMode3D(camera);
        for (int i = 0; i < BOXES; i++) {
            glm_mat4_transpose(boxes[i].to_world); // raylib keeps rows
            memcpy(&cube.transform, boxes[i].to_world, sizeof cube.transform);
            DrawModel(cube, origin, 1, to_color(boxes[i].colour));
            if (play.shadows) gn_raylib_cast(&shadows, cube, origin, 1);
        }
        DrawModel(arm, arm_position, 1, LIME);
        if (play.shadows) gn_raylib_cast(&shadows, arm, arm_position, 1);
        EndMode3D();

        if (play.shadows) {
            gn_raylib_render(&shadows, camera, &light, 1);
            gn_darken(shadows.gn, NULL);
        }
        end_frame(&play);
        EndDrawing();
    }
    gn_raylib_destroy(&shadows);
    UnloadModelAnimations(clips, clip_count);
    UnloadModel(arm);
    UnloadModel(cube);
    CloseWindow();
    return 0;
}
