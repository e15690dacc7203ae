// The names that a snippet in the docs may use without declaring them.
#pragma once
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <gnomon.h>
#include <stdio.h>

extern gn_context *gn;
extern gn_mesh mesh;
extern gn_light sun, lights[];
extern gn_caster crate, casters[];
extern gn_frame frame;
extern float view[16], projection[16], transform[16], crate_to_world[16];
extern const float *xyz, *positions, *bones;
extern const uint32_t *indices;
extern int vertex_count, index_count, bone_count, light_count, caster_count, width, height;
extern const char *vertex_source, *fragment_source;
extern GLuint program, depth_texture;

GLuint link_program(const char *vertex, const char *fragment);
void draw_scene(void);
