set(tools ${PROJECT_SOURCE_DIR}/tools)
file(GLOB sources CONFIGURE_DEPENDS ${tools}/render/*.c ${tools}/scene/builtin/*.c)
list(FILTER sources EXCLUDE REGEX "bench\\.c$")
foreach(name affine animate camera deform model pose)
  list(APPEND sources ${tools}/scene/${name}.c)
endforeach()
file(GLOB shaders CONFIGURE_DEPENDS ${tools}/render/shaders/*.glsl)

# cglm is all headers, so the system's serves; its neighbours there must stay out of sight.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${CGLM_INCLUDE_DIR}/cglm DESTINATION system)

add_executable(chapel chapel.c port/glib.c ${sources})
gnomon_embed_glsl(chapel render_glsl glsl_ ${shaders})
target_include_directories(chapel PRIVATE port ${tools} ${tools}/scene)
target_include_directories(chapel SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/system)
target_compile_definitions(chapel PRIVATE CGLM_ALL_UNALIGNED _GNU_SOURCE)
target_link_libraries(chapel PRIVATE gnomon::gnomon)
target_link_options(chapel PRIVATE --no-entry -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB -sENVIRONMENT=web -sMODULARIZE
                    -sEXPORT_NAME=createChapel -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
configure_file(index.html . COPYONLY)
configure_file(page.js . COPYONLY)
