add_executable(ptx_parser_test parser_test.cpp)
target_link_libraries(ptx_parser_test PRIVATE warpsim_ptx GTest::gtest_main)
target_compile_definitions(ptx_parser_test PRIVATE SAMPLE_PTX="${CMAKE_CURRENT_SOURCE_DIR}/corpus/sample.ptx")
gtest_discover_tests(ptx_parser_test TEST_PREFIX ptx. DISCOVERY_MODE PRE_TEST)

# Any compiler can build the fuzzer's entry point, which keeps it from rotting. fuzz.sh links it with libFuzzer.
add_library(ptx_fuzz_entry OBJECT fuzz.cpp)
target_link_libraries(ptx_fuzz_entry PRIVATE warpsim_ptx)
