# Adds a test for each exercise's solution, starter and near misses. See docs/exercises.md.
#
# The tests do their own compiling, so that building the book never waits for an exercise.
add_subdirectory("${PROJECT_SOURCE_DIR}/tools/grader")
if(HELLO_TESTS)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  set_target_properties(grader-library PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

# The rest of the arguments are the folders of CHAPTER's exercises.
function(_hello_add_exercises chapter)
  set(sources "")
  foreach(exercise IN LISTS ARGN)
    file(GLOB found CONFIGURE_DEPENDS "${exercise}/*.cu" "${exercise}/wrong/*.cu")
    list(APPEND sources ${found})
  endforeach()
  set(warpsim "${HELLO_WARPSIM}")
  if(TARGET warpsim)
    set(warpsim "$<TARGET_FILE:warpsim>")
  endif()
  cmake_path(GET HELLO_NVCC PARENT_PATH nvcc_folder)
  cmake_path(GET chapter FILENAME chapter_name)

  foreach(source IN LISTS sources)
    if(NOT source MATCHES "/exercises/([^/]+)/(check|starter|solution|wrong/[^/]+)\\.cu$")
      continue()
    endif()
    set(name "${CMAKE_MATCH_1}")
    set(file "${CMAKE_MATCH_2}")
    mark_files_used("${source}")
    string(REPLACE "/" "." test "exercise.${name}.${file}")
    # Where two exercises share a name, the tests of the first say so.
    if(NOT HELLO_TESTS OR file STREQUAL "check" OR TEST "${test}")
      continue()
    endif()
    add_test(NAME "${test}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/tools"
      COMMAND Python3::Interpreter -m grader.prove "--library=$<TARGET_FILE:grader-library>" "--warpsim=${warpsim}"
              "--cache=${PROJECT_BINARY_DIR}/exercises/proofs" "${name}" "${file}.cu")
    set_tests_properties("${test}" PROPERTIES LABELS "exercise;exercises-${chapter_name}"
                                              ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${nvcc_folder}")
    if(NOT warpsim)
      set_tests_properties("${test}" PROPERTIES DISABLED ON)
    endif()
  endforeach()
endfunction()
