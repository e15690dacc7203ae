find_package(glfw3 3.3 QUIET) # -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON builds without it
find_file(GNOMON_FONT DejaVuSans.ttf DOC "The viewer's TrueType font"
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF dejavu dejavu-sans-fonts)

pkg_check_modules(VIEWER_LIBS REQUIRED IMPORTED_TARGET libcjson stb)

add_library(gnomon_viewer OBJECT)
target_link_libraries(gnomon_viewer PRIVATE gnomon_render PkgConfig::VIEWER_LIBS)
gnomon_warnings(gnomon_viewer)
if(glfw3_FOUND AND GNOMON_FONT)
  file(GLOB shaders CONFIGURE_DEPENDS *.glsl)
  target_sources(gnomon_viewer PRIVATE controls.c document.c input.c navigate.c overlay.c painter.c
                                       truth.c window.c)
  gnomon_embed_glsl(gnomon_viewer viewer_glsl glsl_ ${shaders})
  target_link_libraries(gnomon_viewer PRIVATE gnomon_reference glfw)
  target_compile_definitions(gnomon_viewer PRIVATE GNOMON_FONT="${GNOMON_FONT}")
  set_target_properties(gnomon_viewer PROPERTIES GNOMON_HAS_WINDOW ON)
else()
  message(STATUS "No GLFW or no DejaVu Sans: gnomon is built without view")
  target_sources(gnomon_viewer PRIVATE absent.c)
endif()
