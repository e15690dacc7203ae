find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_library(gnomon_headless STATIC headless.c)
target_include_directories(gnomon_headless PUBLIC .)
target_link_libraries(gnomon_headless PUBLIC OpenGL::OpenGL OpenGL::EGL)
gnomon_warnings(gnomon_headless)
