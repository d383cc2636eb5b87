# The host side of every exercise's check, compiled once.
add_library(grader-library STATIC EXCLUDE_FROM_ALL
  library/cases.cpp library/expectations.cpp library/journal.cpp library/memory.cpp)
target_include_directories(grader-library PRIVATE include ../../snippets)
target_include_directories(grader-library SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
set_target_properties(grader-library PROPERTIES
  OUTPUT_NAME grader ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec" POSITION_INDEPENDENT_CODE ON)
# With no line numbers here, a finding points past this library to the code that called it.
target_compile_options(grader-library PRIVATE -O1 -g0)
