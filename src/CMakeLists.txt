add_library(gnomon INTERFACE)
target_include_directories(gnomon INTERFACE ../include)
