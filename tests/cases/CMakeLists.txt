# The pictures are 180 rows high, and the limits are for that size.
# GNOMON_CASE_ROWS=1080 prints the figures at full size, with every variation in every technique.
add_library(cases_trial STATIC trial.c)
target_link_libraries(cases_trial PUBLIC test_studio)
gnomon_add_tests(cases_trial)
gnomon_embed_glsl(cases_casters card_shaders GLSL_ ${CMAKE_CURRENT_SOURCE_DIR}/card.vert.glsl
                  ${CMAKE_CURRENT_SOURCE_DIR}/card.frag.glsl)
