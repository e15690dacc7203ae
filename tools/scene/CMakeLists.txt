pkg_check_modules(SCENE_LIBS REQUIRED IMPORTED_TARGET glib-2.0 libcjson stb cglm libwebp assimp)

file(GLOB sources CONFIGURE_DEPENDS *.c gltf/*.c gltf/*.cpp assimp/*.c builtin/*.c)
add_library(gnomon_scene STATIC ${sources})
target_include_directories(gnomon_scene PUBLIC .. .)
target_link_libraries(gnomon_scene PRIVATE PkgConfig::SCENE_LIBS PUBLIC m)
# The scene's matrices and quaternions are plain float arrays.
target_compile_definitions(gnomon_scene PRIVATE CGLM_ALL_UNALIGNED)
gnomon_warnings(gnomon_scene)
