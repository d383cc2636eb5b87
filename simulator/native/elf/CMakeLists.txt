file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_elf STATIC ${sources})
target_link_libraries(warpsim_elf PUBLIC warpsim_base)
compile_by_folder(warpsim_elf)
