pkg_check_modules(COMPARE_TEST_LIBS REQUIRED IMPORTED_TARGET libcjson)
add_compile_definitions(PROGRAM="$<TARGET_FILE:gnomon_program>"
                        SCENE="${CMAKE_CURRENT_SOURCE_DIR}/roof.gltf")
gnomon_add_tests(gnomon_render gnomon_reference PkgConfig::COMPARE_TEST_LIBS)
add_dependencies(compare_command gnomon_program)
