pkg_check_modules(CGLM REQUIRED IMPORTED_TARGET cglm)

file(GLOB shaders CONFIGURE_DEPENDS *.glsl)
add_library(guest_host STATIC host.c picture.c odd_state.c)
gnomon_embed_glsl(guest_host host_glsl glsl_ ${shaders})
target_compile_definitions(guest_host PUBLIC CGLM_ALL_UNALIGNED)
target_link_libraries(guest_host PUBLIC gnomon gnomon_headless PkgConfig::CGLM PkgConfig::CMOCKA m)
gnomon_add_tests(guest_host)

# Again on the oldest contexts that gnomon takes, as far as Mesa can pretend to be one.
set(extensions "-GL_ARB_clip_control -GL_EXT_clip_control -GL_ARB_draw_buffers_blend \
-GL_OES_draw_buffers_indexed -GL_EXT_draw_buffers_indexed \
-GL_EXT_clip_cull_distance -GL_EXT_float_blend")
add_test(NAME guest_state_oldest COMMAND guest_state)
set_tests_properties(guest_state_oldest PROPERTIES ENVIRONMENT
  "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLES_VERSION_OVERRIDE=3.0;MESA_EXTENSION_OVERRIDE=${extensions}")
