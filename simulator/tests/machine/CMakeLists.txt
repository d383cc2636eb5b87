add_executable(machine_test control_flow_test.cpp pace_test.cpp scheduling_test.cpp stream_order_test.cpp)
target_link_libraries(machine_test PRIVATE warpsim_machine GTest::gtest_main)
gtest_discover_tests(machine_test TEST_PREFIX machine. DISCOVERY_MODE PRE_TEST)
