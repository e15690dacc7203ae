find_package(PkgConfig REQUIRED)
add_subdirectory(scene)
add_subdirectory(reference)
add_subdirectory(headless)
