# The machine's and the race check's tests once more, under the sanitizers.

# Sets `out` to the sources of some targets, with whole paths.
function(sources_of out)
  set(all "")
  foreach(target IN LISTS ARGN)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
      list(APPEND all "${source}")
    endforeach()
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# ThreadSanitizer cannot start where a kernel spreads mappings widely. A container may forbid turning that off.
execute_process(COMMAND setarch -R true RESULT_VARIABLE cannot_fix_layout OUTPUT_QUIET ERROR_QUIET)
if(NOT cannot_fix_layout)
  set(fixed_layout setarch -R)
endif()

# Only the given folders are instrumented. What else they need comes from the ordinary libraries.
function(add_sanitized_test name sanitizers)
  set(program ${name}_sanitizer_test)
  add_executable(${program} ${ARGN} self_test.cpp)
  target_link_libraries(${program} PRIVATE warpsim_checks GTest::gtest_main)
  # Unoptimised, and with the library's headers compiled once: these objects are built far longer than they run.
  target_compile_options(${program} PRIVATE -O0 -g1 -U_FORTIFY_SOURCE -fno-strict-aliasing -ffp-contract=off
                         -fsanitize=${sanitizers} -fno-sanitize-recover=all)
  target_precompile_headers(${program} PRIVATE <algorithm> <cmath> <deque> <functional> <map> <memory> <mutex>
                            <random> <set> <shared_mutex> <span> <unordered_map> <fmt/format.h> <gtest/gtest.h>)
  target_link_options(${program} PRIVATE -fsanitize=${sanitizers})
  set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME sanitizers.${name} COMMAND ${fixed_layout} $<TARGET_FILE:${program}>)
  set_tests_properties(sanitizers.${name} PROPERTIES LABELS sanitizers TIMEOUT 900 COST 60
    ENVIRONMENT "TSAN_OPTIONS=halt_on_error=1;UBSAN_OPTIONS=print_stacktrace=1")
endfunction()

sources_of(race_check warpsim_checks)
list(FILTER race_check INCLUDE REGEX "/checks/(analysis|common|listeners/race)/")
sources_of(tests machine_test_objects race_test_objects)
list(APPEND tests ../machine/native_platform_test.cpp)

sources_of(machine warpsim_ptx warpsim_machine)
sources_of(arithmetic_tests arithmetic_test_objects)
add_sanitized_test(address address,undefined ${machine} ${race_check} ${tests} ${arithmetic_tests})

# These parts run before a launch, or touch only one warp's registers. These tests start no thread.
list(FILTER machine EXCLUDE REGEX "/(ptx|machine/(arithmetic|decode|matrix|texture))/[^/]+$")
list(FILTER tests EXCLUDE REGEX "/(control_flow|pace|packing|race_model|stream_order)_test\\.cpp$")
add_sanitized_test(thread thread ${machine} ${race_check} ${tests})
target_compile_options(thread_sanitizer_test PRIVATE -Wno-tsan)  # that it does not follow fences
