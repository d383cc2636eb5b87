# The grader itself. The tests of each exercise come from cmake/Exercises.cmake, and those of its page are in tests/book.
add_executable(judge_test judge_test.cpp)
target_link_libraries(judge_test PRIVATE grader-judge GTest::gtest_main)
target_compile_options(judge_test PRIVATE -O0 -U_FORTIFY_SOURCE -Wno-missing-field-initializers)
gtest_discover_tests(judge_test TEST_PREFIX grader. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS grader)

set(warpsim "${HELLO_WARPSIM}")
if(TARGET warpsim)
  set(warpsim "$<TARGET_FILE:warpsim>")
endif()
cmake_path(GET Python3_EXECUTABLE PARENT_PATH toolchain_bin)

foreach(name IN ITEMS verdicts program command)
  add_test(NAME grader.${name} COMMAND Python3::Interpreter -m pytest -q test_grader_${name}.py
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(grader.${name} PROPERTIES LABELS grader COST 30 ENVIRONMENT
    "HELLO_TEST_GRADER=$<TARGET_FILE:hello-grade>;HELLO_TEST_WARPSIM=${warpsim}")
  if(NOT warpsim OR NOT EXISTS "${toolchain_bin}/../conda-meta")
    set_tests_properties(grader.${name} PROPERTIES DISABLED ON)
  endif()
endforeach()
