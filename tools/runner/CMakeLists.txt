# The standard library only: this is all that a reader with a GPU has to build besides the snippets.
find_package(Threads REQUIRED)

add_library(snippet-matcher STATIC matcher.cpp pattern.cpp text.cpp)
target_include_directories(snippet-matcher PUBLIC .. PRIVATE ../../snippets)

add_executable(snippet-runner main.cpp check.cpp gpu.cpp process.cpp results.cpp spec.cpp)
target_link_libraries(snippet-runner PRIVATE snippet-matcher Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(gpu.cpp PROPERTIES COMPILE_DEFINITIONS CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR})
set_target_properties(snippet-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

# Unoptimised: every first build waits for the runner, and it spends its time waiting for other programs.
target_compile_options(snippet-runner PRIVATE -O0 -U_FORTIFY_SOURCE)
