find_package(PkgConfig REQUIRED)
foreach(part scene reference headless render viewer cli)
  add_subdirectory(${part})
endforeach()
