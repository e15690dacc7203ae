add_library(mesh_laws STATIC mesh_laws.c)
target_include_directories(mesh_laws PUBLIC . ../support ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mesh_laws PUBLIC gnomon m)
gnomon_add_tests(mesh_laws)
