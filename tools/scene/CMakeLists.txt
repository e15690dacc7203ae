pkg_check_modules(SCENE_LIBS REQUIRED IMPORTED_TARGET glib-2.0>=2.68 libcjson stb
                  cglm libwebp draco assimp zlib)
find_library(MESHOPTIMIZER meshoptimizer REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c gltf/*.c gltf/*.cpp import/*.c stage/*.c builtin/*.c)
add_library(gnomon_scene STATIC ${sources})
target_include_directories(gnomon_scene PUBLIC .. .)
target_link_libraries(gnomon_scene PRIVATE PkgConfig::SCENE_LIBS ${MESHOPTIMIZER} PUBLIC m)
# The scene's matrices and quaternions are plain float arrays.
target_compile_definitions(gnomon_scene PRIVATE CGLM_ALL_UNALIGNED)
gnomon_warnings(gnomon_scene)
