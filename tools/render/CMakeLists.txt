pkg_check_modules(RENDER_LIBS REQUIRED IMPORTED_TARGET glib-2.0 cglm)

file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_library(gnomon_render STATIC ${sources})
gnomon_embed_glsl(gnomon_render render_glsl glsl_ ${shaders})
target_link_libraries(gnomon_render PUBLIC gnomon gnomon_scene gnomon_headless
                                           PkgConfig::RENDER_LIBS)
target_compile_definitions(gnomon_render PUBLIC CGLM_ALL_UNALIGNED)
gnomon_warnings(gnomon_render)
