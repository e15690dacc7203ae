if(TARGET gnomon_scene)
  pkg_check_modules(SCENE_TEST_LIBS REQUIRED IMPORTED_TARGET glib-2.0 stb)
  add_library(scene_support STATIC support.c)
  target_compile_definitions(scene_support PRIVATE FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(scene_support PUBLIC gnomon_scene PkgConfig::SCENE_TEST_LIBS
                                             PkgConfig::CMOCKA)
  gnomon_add_tests(scene_support)
endif()
