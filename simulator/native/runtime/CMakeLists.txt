# warpsim's libcudart.so.13: the portable runtime, and all that only a preloaded library can do. That includes
# platform/host_objects.h and host_watch.h, whose plain versions the linker therefore leaves in their archive.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_runtime SHARED ${sources})
target_link_libraries(warpsim_runtime PRIVATE warpsim_portable_runtime warpsim_channel warpsim_elf ${CMAKE_DL_LIBS})
# No hot loop is here, and this halves the time to compile.
target_compile_options(warpsim_runtime PRIVATE -O1)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(warpsim_runtime PROPERTIES
    OUTPUT_NAME cudart
    SUFFIX .so.13
    LIBRARY_OUTPUT_DIRECTORY ${WARPSIM_PREFIX}/lib/warpsim
    LINK_DEPENDS ${exports})
target_link_options(warpsim_runtime PRIVATE
    -static-libstdc++ -static-libgcc
    LINKER:--version-script=${exports} LINKER:--exclude-libs=ALL LINKER:-Bsymbolic-functions LINKER:-z,defs)
# These declare functions of the C library, or of CUDA, in ways of their own.
compile_by_folder(warpsim_runtime EXCEPT "heap_blocks|per_thread|refused_libraries|system_calls")
