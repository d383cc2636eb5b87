file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_ptx STATIC ${sources})
target_link_libraries(warpsim_ptx PUBLIC warpsim_base)
compile_by_folder(warpsim_ptx)
