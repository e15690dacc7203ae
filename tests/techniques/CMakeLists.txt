add_library(techniques_studio STATIC studio.c shapes.c truth.c)
target_include_directories(techniques_studio PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(techniques_studio PUBLIC gnomon gnomon_headless PkgConfig::CMOCKA m)
gnomon_embed_glsl(techniques_studio studio_shaders GLSL_
                  ${CMAKE_CURRENT_SOURCE_DIR}/studio.vert.glsl
                  ${CMAKE_CURRENT_SOURCE_DIR}/studio.frag.glsl)
gnomon_add_tests(techniques_studio)
