if(NOT GNOMON_TOOLS)
  return()
endif()
pkg_check_modules(CLI_TEST_LIBS REQUIRED IMPORTED_TARGET glib-2.0 libcjson stb)

add_library(cli_support STATIC program.c quads.c)
target_link_libraries(cli_support PUBLIC PkgConfig::CLI_TEST_LIBS PkgConfig::CMOCKA m)
target_compile_definitions(cli_support PUBLIC GNOMON_PROGRAM="$<TARGET_FILE:gnomon_program>")
add_dependencies(cli_support gnomon_program)
gnomon_add_tests(cli_support)
target_compile_definitions(cli_info PRIVATE SCENE_SAMPLES="${PROJECT_SOURCE_DIR}/tests/scene/files")
target_compile_definitions(cli_view PRIVATE
                           $<TARGET_PROPERTY:gnomon_reference,INTERFACE_COMPILE_DEFINITIONS>)

get_target_property(has_window gnomon_viewer GNOMON_HAS_WINDOW)
if(NOT has_window)
  set_tests_properties(cli_view PROPERTIES DISABLED ON)
endif()
