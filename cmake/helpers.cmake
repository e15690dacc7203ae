# The warnings that the project's source, but not its tests, is held to.
function(gnomon_warnings target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion
                           $<$<BOOL:${GNOMON_WERROR}>:-Werror>)
  endif()
  if(MINGW) # its isfinite() converts to float in a branch that is never taken
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# Makes <name>.h for a target, with each listed dir/file.ext.glsl as the string <prefix>file_ext.
function(gnomon_embed_glsl target name prefix)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_glsl.cmake)
  add_custom_command(
    OUTPUT ${folder}/${name}.h
    COMMAND ${CMAKE_COMMAND} -DOUT=${folder}/${name}.h -DPREFIX=${prefix} "-DFILES=${ARGN}"
            -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${name}.h)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
