# Writes the shaders in FILES to the C header OUT, each as a string macro named PREFIX + its name.
# Comments go, since WebGL limits the characters in them; line numbers stay.
set(header "// Generated from the .glsl files.\n#pragma once\n")
foreach(file IN LISTS FILES)
  get_filename_component(name ${file} NAME_WLE)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${file} text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "\n" "\\n\" \\\n    \"" text "${text}")
  string(APPEND header "#define ${PREFIX}${name} \\\n    \"${text}\"\n")
endforeach()
file(WRITE ${OUT} "${header}")
