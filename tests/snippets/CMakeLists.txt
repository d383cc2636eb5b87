add_executable(snippets_test headers_test.cpp)
target_include_directories(snippets_test PRIVATE "${PROJECT_SOURCE_DIR}/snippets")
target_link_libraries(snippets_test PRIVATE GTest::gtest_main)
gtest_discover_tests(snippets_test TEST_PREFIX snippets. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# A buffer that leaked, or was freed twice, would be a finding.
add_snippet(device_headers OUTPUT pattern ARGS --bench)
add_snippet(failed_checks FINDS invalid-launch EXIT 1)
add_snippet(wrong_product EXIT 1)
add_snippet(options EXIT 1)
add_snippet(rounding_up OPTIONS -Werror=all-warnings -Xcompiler=-Wall,-Wextra,-Wconversion,-Wsign-conversion,-Werror)

add_test(NAME snippets.baselines COMMAND Python3::Interpreter -m pytest -q test_baselines.py
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(snippets.baselines PROPERTIES ENVIRONMENT
                     "HELLO_TEST_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
