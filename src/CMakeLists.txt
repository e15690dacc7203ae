file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.glsl)

add_library(gnomon STATIC ${sources})
target_include_directories(gnomon PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(gnomon PRIVATE ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Linux>:m>)
set_target_properties(gnomon PROPERTIES C_VISIBILITY_PRESET hidden)
gnomon_embed_glsl(gnomon shaders GLSL_ ${shaders})
gnomon_warnings(gnomon)
