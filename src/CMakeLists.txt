file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.glsl)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

function(gnomon_library target kind)
  add_library(${target} ${kind} ${ARGN})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                       PRIVATE . ${generated})
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS} $<$<BOOL:${UNIX}>:m>)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden OUTPUT_NAME gnomon
                                             POSITION_INDEPENDENT_CODE ON)
  gnomon_warnings(${target})
endfunction()

gnomon_library(gnomon STATIC ${sources})
gnomon_embed_glsl(gnomon shaders GLSL_ ${shaders})
add_library(gnomon::gnomon ALIAS gnomon)
if(NOT GNOMON_INSTALL)
  return()
endif()

set(pair ${PROJECT_BINARY_DIR}/single)
set(script ${PROJECT_SOURCE_DIR}/cmake/amalgamate.cmake)
configure_file(${PROJECT_SOURCE_DIR}/include/gnomon.h ${pair}/gnomon.h COPYONLY)
add_custom_command(
  OUTPUT ${pair}/gnomon.c
  COMMAND ${CMAKE_COMMAND} -DOUT=${pair}/gnomon.c -DLICENCE=${PROJECT_SOURCE_DIR}/LICENSE
          "-DFOLDERS=${CMAKE_CURRENT_SOURCE_DIR};${generated}" "-DFILES=${sources}" -P ${script}
  DEPENDS ${sources} ${headers} ${generated}/shaders.h ${script}
  VERBATIM)
add_custom_target(gnomon_single ALL DEPENDS ${pair}/gnomon.c)
add_dependencies(gnomon_single gnomon)

if(WIN32) # a DLL's functions are marked for export as they are compiled
  gnomon_library(gnomon_shared SHARED ${sources})
  add_dependencies(gnomon_shared gnomon)
  target_compile_definitions(gnomon_shared PRIVATE GN_BUILD_SHARED)
  set_target_properties(gnomon_shared PROPERTIES ARCHIVE_OUTPUT_NAME gnomon_shared)
elseif(NOT EMSCRIPTEN)
  gnomon_library(gnomon_shared SHARED $<TARGET_OBJECTS:gnomon>)
  set_target_properties(gnomon_shared PROPERTIES LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()
