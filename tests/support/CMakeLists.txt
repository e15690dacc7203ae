add_library(test_studio STATIC studio.c shapes.c truth.c score.c)
target_include_directories(test_studio PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_studio PUBLIC gnomon gnomon_headless gnomon_reference PkgConfig::CMOCKA m)
gnomon_embed_glsl(test_studio studio_shaders GLSL_
                  ${CMAKE_CURRENT_SOURCE_DIR}/studio.vert.glsl
                  ${CMAKE_CURRENT_SOURCE_DIR}/studio.frag.glsl)
