file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_channel STATIC ${sources})
target_link_libraries(warpsim_channel PUBLIC warpsim_report)
# System calls take the time here; a light optimisation halves that of compiling the JSON library.
target_compile_options(warpsim_channel PRIVATE -O1)
compile_by_folder(warpsim_channel)
