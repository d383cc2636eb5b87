add_executable(cli_test cli_test.cpp)
target_link_libraries(cli_test PRIVATE warpsim_cli GTest::gtest_main)
gtest_discover_tests(cli_test TEST_PREFIX cli. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_executable(outputs_test outputs_test.cpp)
target_link_libraries(outputs_test PRIVATE warpsim_outputs GTest::gtest_main)
gtest_discover_tests(outputs_test TEST_PREFIX cli. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

foreach(name command compiling counters device_code endings guide other_libraries page trace)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -m pytest -q -p no:cacheprovider test_${name}.py
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(cli.${name} PROPERTIES LABELS simulator TIMEOUT 900 COST 40
    ENVIRONMENT "WARPSIM_TEST_COMMAND=$<TARGET_FILE:warpsim>;WARPSIM_TEST_VERSION=${PROJECT_VERSION}"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endforeach()
