// A deferred renderer with reversed Z and no far plane. Its SSAO, its bloom and gn_mask all read
// the one depth texture.
#include "glfw_window.h"
#include "shadows.h"

enum { ALBEDO, DEPTH, MASK, LIT }; // texture units

static const char albedo_shader[] = "#version 330 core\n"
                                    "uniform vec4 colour;\n"
                                    "out vec4 albedo;\n"
                                    "void main() { albedo = colour; }\n";

static const char screen_shader[] = "#version 330 core\n"
                                    "out vec2 uv;\n"
                                    "void main() {\n"
                                    "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                                    "    gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);\n"
                                    "}\n";

#define SCREEN_INPUTS                                                                              \
    "#version 330 core\n"                                                                          \
    "uniform sampler2D albedo, depth, mask, lit;\n"                                                \
    "in vec2 uv;\n"                                                                                \
    "out vec4 colour;\n"                                                                           \
    "vec2 spiral(int i) { return sqrt((i + 0.5) / 12.0) * vec2(cos(2.4 * i), sin(2.4 * i)); }\n"

static const char light_shader[] = SCREEN_INPUTS
    "uniform mat4 unproject;\n" // from uv and stored depth to the world
    "uniform bool shadows;\n"
    "vec3 world(vec2 at) {\n"
    "    vec4 point = unproject * vec4(at, max(texture(depth, at).r, 1e-6), 1);\n"
    "    return point.xyz / point.w;\n"
    "}\n"
    "vec3 slope(vec2 pixel) {\n" // from the side that stays on the surface
    "    vec3 ahead = world(uv + pixel) - world(uv), behind = world(uv) - world(uv - pixel);\n"
    "    return length(ahead) < length(behind) ? ahead : behind;\n"
    "}\n"
    "void main() {\n"
    "    vec3 point = world(uv), normal = normalize(cross(slope(dFdx(uv)), slope(dFdy(uv))));\n"
    "    float open = 1.0;\n"
    "    for (int i = 0; i < 12; i++) {\n"
    "        vec3 step = world(uv + 0.025 * spiral(i)) - point;\n"
    "        open -= max(dot(normal, step) - 0.03, 0.0) / (dot(step, step) + 0.05) / 12.0;\n"
    "    }\n"
    "    vec3 sun = vec3(0.8 * max(dot(normal, normalize(vec3(-0.6, 1, -0.5))), 0.0));\n"
    "    if (shadows) sun *= texture(mask, uv).rgb;\n"
    "    colour = texture(albedo, uv);\n"
    "    if (texture(depth, uv).r > 0.0) colour.rgb *= vec3(0.36, 0.4, 0.5) * open + sun;\n"
    "}\n";

// Only what is no farther than a pixel glows onto it.
static const char bloom_shader[] =
    SCREEN_INPUTS "void main() {\n"
                  "    colour = texture(lit, uv);\n"
                  "    for (int i = 0; i < 12; i++) {\n"
                  "        vec2 at = uv + 0.008 * spiral(i);\n"
                  "        if (texture(depth, at).r > 0.95 * texture(depth, uv).r)\n"
                  "            colour += max(texture(lit, at) - 1.0, 0.0) / 6.0;\n"
                  "    }\n"
                  "}\n";

static GLuint attach_texture(GLenum unit, GLint format, int width, int height) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0,
                 unit == DEPTH ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER,
                           unit == DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_2D, texture, 0);
    return texture;
}

static GLuint screen_program(const char *fragment) {
    const char *samplers[] = {"albedo", "depth", "mask", "lit"};
    GLuint program = link_program(screen_shader, fragment);
    glUseProgram(program);
    for (int unit = ALBEDO; unit <= LIT; unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return program;
}

static void use_camera(GLuint program, mat4 view, mat4 projection, bool zero_to_one) {
    mat4 unproject;
    glm_mat4_mul(projection, view, unproject);
    glm_mat4_inv(unproject, unproject);
    glm_translate(unproject, (vec3){-1, -1, zero_to_one ? 0 : -1});
    glm_scale(unproject, (vec3){2, 2, zero_to_one ? 1 : 2});
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "unproject"), 1, GL_FALSE, unproject[0]);
}

int main(int argc, char **argv) {
    GLFWwindow *window = open_window("gnomon: deferred", 0, false);
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    upload_cube();
    GLuint geometry = link_program(BOX_VERTEX_SHADER, albedo_shader), framebuffers[2];
    GLuint lighting = screen_program(light_shader), bloom = screen_program(bloom_shader);
    glGenFramebuffers(2, framebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
    attach_texture(ALBEDO, GL_RGBA16F, width, height);
    GLuint depth = attach_texture(DEPTH, GL_DEPTH_COMPONENT32F, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[1]);
    attach_texture(LIT, GL_RGBA16F, width, height);
    glActiveTexture(GL_TEXTURE0 + MASK);

    mat4 view, projection;
    bool zero_to_one = epoxy_has_gl_extension("GL_ARB_clip_control"); // macOS lacks it
    if (zero_to_one) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    aim_camera(width, height, view, projection);
    projection[2][2] = zero_to_one ? 0 : 1; // depth is 1 at 0.1 units, and 0 at infinity
    projection[3][2] = zero_to_one ? 0.1f : 0.2f;
    use_camera(lighting, view, projection, zero_to_one);
    glDepthFunc(GL_GREATER);
    glClearDepth(0);
    box_shadows shadows = create_shadows();

    for (playback play = start_playback(argc, argv);
         !play.done && !glfwWindowShouldClose(window);) {
        box boxes[BOXES];
        begin_frame(&play);
        pose_boxes(play.seconds, boxes);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
        draw_boxes(geometry, view, projection, boxes);

        if (play.shadows) {
            render_shadows(&shadows, view, projection,
                           GN_REVERSED_Z | (zero_to_one ? GN_ZERO_TO_ONE : 0), boxes);
            glBindTexture(GL_TEXTURE_2D, gn_mask(shadows.gn, &(gn_screen){.depth_texture = depth}));
        }

        glDisable(GL_DEPTH_TEST);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[1]);
        glUseProgram(lighting);
        glUniform1i(glGetUniformLocation(lighting, "shadows"), play.shadows);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glUseProgram(bloom);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        end_frame(&play);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    gn_destroy(shadows.gn);
    glfwTerminate();
    return 0;
}
