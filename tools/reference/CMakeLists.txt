pkg_check_modules(REFERENCE_LIBS REQUIRED IMPORTED_TARGET glib-2.0 cglm)
find_package(embree QUIET) # -DCMAKE_DISABLE_FIND_PACKAGE_embree=ON builds without it

add_library(gnomon_reference STATIC score.c)
target_link_libraries(gnomon_reference PUBLIC gnomon_scene PkgConfig::REFERENCE_LIBS)
gnomon_warnings(gnomon_reference)
if(embree_FOUND)
  target_sources(gnomon_reference PRIVATE light.c rays.c surface.c tile.c trace.c)
  target_link_libraries(gnomon_reference PRIVATE embree)
  target_compile_definitions(gnomon_reference PUBLIC GNOMON_EMBREE=${EMBREE_VERSION_MAJOR}
                                              PRIVATE CGLM_ALL_UNALIGNED)
else()
  message(STATUS "No Embree: gnomon is built without compare and --technique reference")
  target_sources(gnomon_reference PRIVATE absent.c)
endif()
