# The standard library only, so that a project that runs its programs on a GPU can add this folder by itself.
add_library(warpsim_compile STATIC architectures.cpp programs.cpp recipe.cpp)
target_include_directories(warpsim_compile PUBLIC ..)
target_compile_features(warpsim_compile PUBLIC cxx_std_20)

add_executable(warpsim-compile main.cpp)
target_link_libraries(warpsim-compile PRIVATE warpsim_compile)
set_target_properties(warpsim-compile PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPSIM_PREFIX}/libexec")

# Unoptimised: every first build waits for these, and they spend their time waiting for nvcc.
foreach(target IN ITEMS warpsim_compile warpsim-compile)
  target_compile_options(${target} PRIVATE -O0 -U_FORTIFY_SOURCE)
endforeach()

include(AddProgram.cmake)
