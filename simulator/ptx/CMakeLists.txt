file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_ptx STATIC ${sources})
target_link_libraries(warpsim_ptx PUBLIC warpsim_base)
# Not compiled by folder: in one unit, its comparisons of strings are not inlined, and parsing is slower.
