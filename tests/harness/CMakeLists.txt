add_executable(matcher_test matcher_test.cpp)
target_link_libraries(matcher_test PRIVATE snippet-matcher GTest::gtest_main)
gtest_discover_tests(matcher_test TEST_PREFIX harness. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_library(stand_in_driver MODULE stand_in_driver.cpp)
set_target_properties(stand_in_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY driver)

set(warpsim "${HELLO_WARPSIM}")
if(TARGET warpsim)
  set(warpsim "$<TARGET_FILE:warpsim>")
endif()
cmake_path(GET Python3_EXECUTABLE PARENT_PATH toolchain_bin)

# One CTest test for the files that share a scratch checkout, which takes a while to build.
function(add_harness_test name possible)
  add_test(NAME harness.${name} COMMAND Python3::Interpreter -m pytest -q ${ARGN}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(harness.${name} PROPERTIES LABELS harness COST 60 ENVIRONMENT
    "HELLO_TEST_BUILD=${PROJECT_BINARY_DIR};HELLO_TEST_WARPSIM=${warpsim};HELLO_DEVICE=sim")
  if(NOT possible OR NOT EXISTS "${toolchain_bin}/../conda-meta")
    set_tests_properties(harness.${name} PROPERTIES DISABLED ON)
  endif()
endfunction()

add_harness_test(toolchain TRUE test_toolchain.py)
add_harness_test(clangd TRUE test_clangd.py)
add_harness_test(checkout "${warpsim}" test_verdicts.py test_build.py test_commands.py)
add_harness_test(fetch_content "${warpsim}" test_fetch_content.py)
if(TARGET warpsim)
  add_harness_test(package TRUE test_package.py)
else()
  add_harness_test(package FALSE test_package.py)
endif()
