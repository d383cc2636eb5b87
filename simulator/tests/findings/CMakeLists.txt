add_portable_test(race LIBRARY warpsim_checks SOURCES packing_test.cpp race_kernels_test.cpp race_model_test.cpp)

add_executable(shadows_test byte_set_test.cpp propagation_test.cpp)
target_link_libraries(shadows_test PRIVATE warpsim_checks GTest::gtest_main)
gtest_discover_tests(shadows_test TEST_PREFIX findings. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# Compiles a program once, and has judge.py run it in as many ways as it needs. Further arguments go to nvcc.
function(add_findings_test source)
  cmake_path(GET source STEM LAST_ONLY stem)
  string(REPLACE "." "_" name "${stem}")
  if("-G" IN_LIST ARGN)
    string(APPEND name _debug)
  endif()
  set(program "${CMAKE_CURRENT_BINARY_DIR}/programs/${name}")
  warpsim_add_program(findings.${name} "${program}" ALL SOURCES "${source}"
                      FLAGS -arch=sm_80 --extended-lambda -diag-suppress=549 ${ARGN})
  add_dependencies(findings-programs findings.${name})
  add_test(NAME findings.${name}
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/judge.py" $<TARGET_FILE:warpsim>
            "${CMAKE_CURRENT_SOURCE_DIR}/${source}" "${program}")
endfunction()

add_custom_target(findings-programs)
file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" cases/*.cu mistakes/*.cu)
foreach(program IN LISTS programs)
  add_findings_test("${program}")
endforeach()
add_findings_test(cases/idioms.cu -G)
add_findings_test(cases/flags.cu -G)
add_findings_test(cases/private_memory.cu -G)
add_findings_test(cases/warps.cu -G)
add_findings_test(cases/plain_tests.cu -G)
add_findings_test(cases/searches.cu -G)
add_findings_test(cases/extern_shared.cu -G)
add_findings_test(cases/undefined.cu -G)
add_findings_test(cases/unfilled_inputs.cu -G)
add_findings_test(cases/printf.cu -G)
add_findings_test(cases/stack.cu -G)
add_findings_test(cases/architectures.cu -G
                  -gencode=arch=compute_75,code=compute_75 -gencode=arch=compute_100,code=sm_100)
add_findings_test(cases/advice.cu -G)
