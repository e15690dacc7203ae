add_library(cache_world STATIC world.c)
target_link_libraries(cache_world PUBLIC test_studio)
gnomon_add_tests(cache_world)
