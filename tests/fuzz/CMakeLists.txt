# Every build replays the seeds as a test; add to them any input that finds a fault. To fuzz:
#   CC=clang CXX=clang++ cmake -B build-fuzz -DGNOMON_TESTS=ON -DGNOMON_SANITIZE=ON -DGNOMON_FUZZ=ON
#   cmake --build build-fuzz --target gltf_fuzzer && mkdir -p build-fuzz/corpus
#   build-fuzz/tests/fuzz/gltf_fuzzer build-fuzz/corpus tests/scene/files
option(GNOMON_FUZZ "Build the libFuzzer targets (Clang only)" OFF)

if(TARGET gnomon_scene)
  pkg_check_modules(FUZZ_LIBS REQUIRED IMPORTED_TARGET glib-2.0 libcjson)
  add_library(gltf_target OBJECT gltf.c)
  target_link_libraries(gltf_target PUBLIC gnomon_scene PkgConfig::FUZZ_LIBS)

  add_executable(fuzz_gltf replay_gltf.c)
  target_link_libraries(fuzz_gltf PRIVATE gltf_target PkgConfig::CMOCKA)
  add_test(NAME fuzz_gltf COMMAND fuzz_gltf WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/scene/files)

  if(GNOMON_FUZZ)
    target_compile_options(gnomon_scene PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(gltf_fuzzer gltf_mutator.c)
    target_link_libraries(gltf_fuzzer PRIVATE gltf_target -fsanitize=fuzzer)
  endif()
endif()
