# Programs whose .out files were recorded on a GPU. The simulator must print the same.
#
# Configured by itself, this folder needs only the CUDA Toolkit and Python, and runs the programs on the GPU.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  project(warpsim_conformance LANGUAGES CXX)
  enable_testing()
  find_package(CUDAToolkit 13 REQUIRED)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(WARPSIM_PREFIX "${PROJECT_BINARY_DIR}")
  add_subdirectory(../../compile compile)
  set(device "")
else()
  set(device "--warpsim=$<TARGET_FILE:warpsim>")
endif()
add_custom_target(conformance-programs)

# Adds the test FOLDER.NAME. FINDS names a kind of finding that the program earns on purpose.
function(add_conformance_test name)
  cmake_parse_arguments(PARSE_ARGV 1 given "MANAGED" "FINDS" "SOURCES;OPTIONS;ARGS")
  if(NOT DEFINED given_SOURCES)
    set(given_SOURCES ${name}.cu)
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}")
  warpsim_add_program(${folder}.${name} "${program}" ALL SOURCES ${given_SOURCES}
                      FLAGS "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}" ${given_OPTIONS})
  add_dependencies(conformance-programs ${folder}.${name})
  set(command Python3::Interpreter "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compare.py" ${device} "--finds=${given_FINDS}"
              "${CMAKE_CURRENT_SOURCE_DIR}/${name}.out" "${program}" -- ${given_ARGS})
  add_test(NAME ${folder}.${name} COMMAND ${command})
  set_tests_properties(${folder}.${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
  if(given_MANAGED)
    set_tests_properties(${folder}.${name} PROPERTIES LABELS managed)
  endif()
  set_property(DIRECTORY PROPERTY command_of_${name} ${command})
endfunction()

# Runs a test of this folder once more, on the handlers that a processor without AVX2 gets.
function(repeat_without_avx2 name)
  if(device)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    get_property(command DIRECTORY PROPERTY command_of_${name})
    add_test(NAME ${folder}.${name}.without_avx2 COMMAND ${command})
    set_tests_properties(${folder}.${name}.without_avx2 PROPERTIES TIMEOUT 300 ENVIRONMENT WARPSIM_BASELINE_CPU=1)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
