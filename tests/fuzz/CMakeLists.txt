# Every build replays the seeds as a test; add to them any input that finds a fault. To fuzz:
#   CC=clang CXX=clang++ cmake -B build-fuzz -DGNOMON_TESTS=ON -DGNOMON_SANITIZE=ON -DGNOMON_FUZZ=ON
#   cmake --build build-fuzz --target gltf_fuzzer mesh_fuzzer && mkdir -p build-fuzz/{corpus,meshes}
#   build-fuzz/tests/fuzz/gltf_fuzzer build-fuzz/corpus tests/scene/files
#   build-fuzz/tests/fuzz/mesh_fuzzer build-fuzz/meshes tests/fuzz/meshes
option(GNOMON_FUZZ "Build the libFuzzer targets (Clang only)" OFF)

if(TARGET gnomon_scene)
  pkg_check_modules(FUZZ_LIBS REQUIRED IMPORTED_TARGET glib-2.0 libcjson)
  add_library(gltf_target OBJECT gltf.c)
  target_link_libraries(gltf_target PUBLIC gnomon_scene PkgConfig::FUZZ_LIBS)

  add_executable(fuzz_gltf replay_gltf.c)
  target_link_libraries(fuzz_gltf PRIVATE gltf_target PkgConfig::CMOCKA)
  add_test(NAME fuzz_gltf COMMAND fuzz_gltf WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/scene/files)

  add_library(mesh_target OBJECT mesh.c)
  target_link_libraries(mesh_target PUBLIC mesh_laws gnomon_headless)
  add_executable(fuzz_mesh replay_mesh.c)
  target_link_libraries(fuzz_mesh PRIVATE mesh_target PkgConfig::FUZZ_LIBS PkgConfig::CMOCKA)
  add_test(NAME fuzz_mesh COMMAND fuzz_mesh WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/meshes)

  if(GNOMON_FUZZ)
    target_compile_options(gnomon PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(mesh_fuzzer mesh.c)
    target_link_libraries(mesh_fuzzer PRIVATE mesh_laws gnomon_headless -fsanitize=fuzzer)
    target_compile_options(gnomon_scene PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(gltf_fuzzer gltf_mutator.c)
    target_link_libraries(gltf_fuzzer PRIVATE gltf_target -fsanitize=fuzzer)
  endif()
endif()
