// gn_shadow() in the host's own shader.
#include "picture.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define INPUTS "in highp vec3 position;\nout mediump vec4 colour;\n"
#define MAIN "void main() { colour = " SHADOW_COLOUR "; }\n"

static picture forward_picture(host *h, GLuint program) {
    draw_forward(h, program);
    return read_picture();
}

// %s stands for what follows "#version".
static GLuint program_from(host *h, const char *format) {
    char source[4096];
    snprintf(source, sizeof source, format, h->gl.api == HEADLESS_GLES ? "300 es" : "330 core");
    return shadowed_program(h, source);
}

HOST_TEST(each_light_needs_no_depth_pass) {
    GLuint program = colour_program(h, SHADOW_COLOUR);
    for (gn_light_type type = GN_SUN; type <= GN_POINT; type++) {
        h->lights[0] = usual_light(type);
        picture shown = forward_picture(h, program);
        expect_true_shadows(h, &shown);
    }
}

// With no depth from the host, the fit rests on the front faces that gnomon draws for itself.
HOST_TEST(a_mirrored_camera_gets_maps_as_fine) {
    static const float corners[] = {-90, 0, -90, -90, 0, 90, 90, 0, 90,
                                    -90, 0, -90, 90,  0, 90, 90, 0, -90};
    GLuint program = colour_program(h, SHADOW_COLOUR);
    h->lights[0].technique = GN_HARD;
    picture shown[2], turned_back;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        host_restart(h, (gn_desc){0});
        h->casters[0].transform = NULL;
        h->casters[0].mesh =
            gn_mesh_create(h->gn, &(gn_mesh_desc){.positions.data = corners, .vertex_count = 6});
        shown[mirrored] = forward_picture(h, program);
        h->projection[1][1] *= -1;
    }
    for (int y = 0; y < HEIGHT; y++)
        memcpy(turned_back.pixels[y], shown[1].pixels[HEIGHT - 1 - y],
               sizeof turned_back.pixels[y]);
    expect_alike("mirrored", &shown[0], &turned_back, 0.001);
}

HOST_TEST(a_volume_light_gives_hard_shadows) {
    GLuint program = colour_program(h, SHADOW_COLOUR);
    h->lights[0].technique = GN_VOLUME;
    picture volume = forward_picture(h, program);
    h->lights[0].technique = GN_HARD;
    host_restart(h, (gn_desc){0});
    picture hard = forward_picture(h, program);
    expect_true_shadows(h, &volume);
    expect_identical(&volume, &hard);
}

HOST_TEST(the_form_for_divergent_branches_agrees) {
    picture usual = forward_picture(h, colour_program(h, SHADOW_COLOUR));
    picture branched = forward_picture(
        h, program_from(h, "#version %s\nprecision highp float;\n" INPUTS "void main() {\n"
                           "    vec3 across = dFdx(position), up = dFdy(position);\n"
                           "    if ((int(gl_FragCoord.x) & 1) == 0) colour = vec4(gn_shadow(0, "
                           "position, across, up), 1);\n"
                           "    else colour = vec4(gn_shadow(0, position, across, up).ggg, 1);\n"
                           "}\n"));
    expect_alike("divergent", &usual, &branched, 0);
}

HOST_TEST(sources_as_people_save_them) {
    static const char *const sources[] = {
        "\xEF\xBB\xBF#version %s\r\nprecision mediump float;\r\n" INPUTS MAIN,
        "\n\n  // A comment\n/* #version 100 */\n  #  version %s // another\n" INPUTS MAIN,
        "#version %s /* a comment that\n runs on */\n" INPUTS MAIN,
        "#version %s\n// next\n#extension all : warn\n#pragma optimize(on)\n" INPUTS MAIN,
        "#version %s\n#ifdef GL_ES\n#extension all : disable\nprecision lowp "
        "float;\n#endif\n" INPUTS MAIN,
        "#version %s\n#define light 7\n#ifndef r\n#define r light\n#endif\n#extension all : warn\n"
        "const int seven = r;\n" INPUTS MAIN,
        "#version %s\n#define PI 3.14\n#define texel 0\n#define noise(x) x\nprecision lowp float;\n"
        "struct surface { float slope; };\nuniform vec3 light, point, normal;\n"
        "float shadow(float spread) { return spread; }\n" INPUTS MAIN};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        picture shown = forward_picture(h, program_from(h, sources[i]));
        expect_true_shadows(h, &shown);
    }
}

static bool is_listed(const char *list, const char *word, int length) {
    char spaced[80];
    snprintf(spaced, sizeof spaced, " %.*s ", length, word);
    return strstr(list, spaced);
}

HOST_TEST(every_global_name_has_the_prefix) {
    static const char keywords[] =
        " precision highp mediump uniform const struct void bool int uint "
        "float vec2 vec3 vec4 ivec2 uvec4 mat2 mat2x4 mat3 mat4 sampler2D sampler2DShadow ";
    int depth = 0, names = 0;
    for (const char *at = gn_glsl(h->gn, version_line(h)); *at;) {
        int length = 0;
        if (strncmp(at, "#define ", 8) == 0 && strncasecmp(at + 8, "gn_", 3) != 0)
            fail_msg("%.40s", at);
        while (isalnum(at[length]) || at[length] == '_') length++;
        if (*at == '#') length = (int)strcspn(at, "\n");
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        if (depth == 0 && isalpha(*at) && !is_listed(keywords, at, length)) {
            if (strncmp(at, "gn_", 3) != 0 && strncmp(at, "GN_", 3) != 0)
                fail_msg("%.*s", length, at);
            names++;
        }
        at += length ? length : 1;
    }
    assert_true(names > 0);
}

HOST_TEST(errors_keep_the_hosts_line_numbers) {
    char source[256], log[512];
    snprintf(source, sizeof source,
             "// 1\r\n%s#define A 3\r\n#extension all : warn\n\n#error six\n", version_line(h));
    const char *spliced = gn_glsl(h->gn, source);
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &spliced, NULL);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!strstr(log, "0:6") && !strstr(log, "0(6)")) fail_msg("%s", log);
}

HOST_TEST(unfit_sources_are_refused) {
    const char *const refusals[][2] = {{NULL, "NULL"},
                                       {"", "#version"},
                                       {"void main() {}", "#version"},
                                       {"/* #version 330", "#version"},
                                       {"#version 100\n", "330"},
                                       {gn_glsl(h->gn, version_line(h)), "already"}};
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        assert_null(gn_glsl(h->gn, refusals[i][0]));
        assert_non_null(strstr(h->message, refusals[i][1]));
    }
}

HOST_TEST(all_is_lit_without_a_good_frame) {
    picture white, shown;
    memset(&white, 255, sizeof white);
    GLuint program = colour_program(h, SHADOW_COLOUR);
    for (int i = 0; i < 3; i++) { // before the first; after a bad frame; after a bad light
        draw_scene(h, program);
        shown = read_picture();
        expect_identical(&shown, &white);
        shown = forward_picture(h, program);
        expect_true_shadows(h, &shown);
        gn_frame bad = h->frame;
        bad.lights = i ? &(gn_light){0} : NULL;
        assert_int_equal(gn_render(h->gn, &bad), GN_BAD_ARGUMENT);
    }
    shown = forward_picture(
        h, colour_program(h, "vec4(gn_shadow(1, position) * gn_shadow(-1, position), 1)"));
    expect_identical(&shown, &white);
}

static int count_samplers(GLuint program) {
    GLint uniforms, size;
    GLenum type;
    int count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLint i = 0; i < uniforms; i++) {
        glGetActiveUniform(program, (GLuint)i, 0, NULL, &size, &type, NULL);
        count += type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_SHADOW ||
                         type == GL_UNSIGNED_INT_SAMPLER_2D
                     ? size
                     : 0;
    }
    return count;
}

HOST_TEST(running_out_of_texture_units) {
    host_restart(h, (gn_desc){.first_unit = 12, .memory_budget = 4 << 20});
    GLuint program = program_from(
        h, "#version %s\nprecision mediump float;\nuniform sampler2D material[12];\n" INPUTS
           "#define THREE(i) texture(material[i], position.xy).a * texture(material[i + 1], "
           "position.xy).a"
           " * texture(material[i + 2], position.xy).a\n"
           "void main() { colour = " SHADOW_COLOUR
           " * THREE(0) * THREE(3) * THREE(6) * THREE(9); }\n");
    glBindTexture(GL_TEXTURE_2D, 0); // an empty unit reads as opaque
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "material"), 12,
                 (GLint[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
    print_message("%d samplers with the host's 12\n", count_samplers(program));
    assert_in_range(count_samplers(program), 13, 16);
    for (int i = 1; i < MOST_LIGHTS; i++) {
        h->lights[i] = usual_light(GN_SPOT);
        h->lights[i].position[0] += 0.03f * (float)i;
    }
    const int lamps[] = {1, 8, 32, 128};
    for (int i = 0; i < 4; i++) {
        h->frame.light_count = 1 + lamps[i];
        picture shown = forward_picture(h, program);
        assert_true(colour_at(h, &shown, (vec3){2.1f, 0, -0.1f})[0] < 25);
        assert_true(colour_at(h, &shown, (vec3){1, 0, 3})[0] > 230);
        if (i == 0 || i == 3) assert_int_equal(gn_query(h->gn).over_budget, i == 3);
        assert_true(gn_query(h->gn).gpu_bytes <= 4 << 20);
    }
}

HOST_TEST(mobile_precision_and_drivers) {
    for (const char *at = gn_glsl(h->gn, version_line(h)); (at = strstr(at, "uniform ")); at++)
        assert_true(strncmp(at, "uniform highp ", 14) == 0 ||
                    strncmp(at, "uniform mediump ", 16) == 0);
    GLuint high = shadowed_program(h, box_fragment_source(h, "highp", SHADOW_COLOUR));
    GLuint medium = shadowed_program(h, box_fragment_source(h, "mediump", SHADOW_COLOUR));
    h->frame.caster_count = 0;
    add_box(h, (vec3){0, -0.5f, 0}, (vec3){200, 1, 200});
    add_box(h, (vec3){0, 0.03f, 0}, (vec3){0.5f, 0.002f, 0.5f});
    add_box(h, (vec3){-60, 100, -60}, (vec3){2, 200, 2});
    h->lights[0] = (gn_light){.direction = {1, -0.2f, 0}};
    for (int distance = 150; distance <= 450; distance += 150) {
        float away = (float)distance;
        look(h, (vec3){0, 0.8f * away, 0.6f * away}, GLM_VEC3_ZERO, glm_deg(1 / away), away - 100,
             away + 100);
        draw_forward(h, high);
        draw_scene(h, medium);
        picture lowered = read_picture();
        draw_scene(h, high);
        picture full = read_picture();
        assert_true(share_differing(&full, &lowered, 1) == 0);
        assert_true(colour_at(h, &lowered, (vec3){0.32f, 0, 0})[0] < 25);
        assert_true(colour_at(h, &lowered, (vec3){0.5f, 0, 0})[0] > 230);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH_APIS(each_light_needs_no_depth_pass),
                                       ON_BOTH_APIS(a_mirrored_camera_gets_maps_as_fine),
                                       ON_BOTH_APIS(a_volume_light_gives_hard_shadows),
                                       ON_BOTH_APIS(the_form_for_divergent_branches_agrees),
                                       ON_BOTH_APIS(sources_as_people_save_them),
                                       ON_BOTH_APIS(every_global_name_has_the_prefix),
                                       ON_BOTH_APIS(errors_keep_the_hosts_line_numbers),
                                       ON_BOTH_APIS(unfit_sources_are_refused),
                                       ON_BOTH_APIS(all_is_lit_without_a_good_frame),
                                       ON_BOTH_APIS(running_out_of_texture_units),
                                       ON_BOTH_APIS(mobile_precision_and_drivers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
