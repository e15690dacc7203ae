pkg_check_modules(CLI_LIBS REQUIRED IMPORTED_TARGET libcjson libpng)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(gnomon_program ${sources})
set_target_properties(gnomon_program PROPERTIES OUTPUT_NAME gnomon
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(gnomon_program PRIVATE gnomon_render gnomon_reference gnomon_viewer
                                             PkgConfig::CLI_LIBS)
file(GLOB report CONFIGURE_DEPENDS report/*)
gnomon_embed_glsl(gnomon_program report_text report_ ${report})
gnomon_warnings(gnomon_program)
