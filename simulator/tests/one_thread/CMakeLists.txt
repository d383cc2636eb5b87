# A CUDA program with the portable libraries and the plain platform linked into it, and nothing of native/.
set(archive "${CMAKE_CURRENT_BINARY_DIR}/program/program.a")
warpsim_add_program(one_thread.program "${archive}" SOURCES program.cu LINK_FLAGS --lib)
# Only a declared output can be linked.
set(library "${CMAKE_CURRENT_BINARY_DIR}/libprogram.a")
add_custom_command(OUTPUT "${library}" COMMAND "${CMAKE_COMMAND}" -E copy "${archive}" "${library}"
                   DEPENDS one_thread.program "${archive}.messages" VERBATIM)

add_executable(one_thread_test one_thread_test.cpp "${library}")
set_target_properties(one_thread_test PROPERTIES WARPSIM_PLAIN_PLATFORM ON)
target_link_libraries(one_thread_test PRIVATE "${library}" warpsim_portable_runtime GTest::gtest_main)
target_compile_definitions(one_thread_test PRIVATE "PROGRAM_MODULE=\"${archive}.modules/0-program\"")
target_compile_options(one_thread_test PRIVATE -O0 -U_FORTIFY_SOURCE)
gtest_discover_tests(one_thread_test TEST_PREFIX one_thread. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT 60)
