add_test(NAME host_faults.cases COMMAND Python3::Interpreter -m pytest -q test_host_faults.py
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set(environment
    "WARPSIM_TEST_COMMAND=$<TARGET_FILE:warpsim>"
    "WARPSIM_TEST_COMPILE=$<TARGET_FILE:warpsim-compile>"
    "WARPSIM_TEST_RUNTIME=$<TARGET_FILE:warpsim_runtime>"
    "WARPSIM_TEST_REAL_RUNTIME=$<TARGET_FILE:CUDA::cudart>"
    "WARPSIM_TEST_NVCC=${CUDAToolkit_NVCC_EXECUTABLE}"
    "WARPSIM_TEST_NM=${CMAKE_NM}")
set_tests_properties(host_faults.cases PROPERTIES LABELS simulator TIMEOUT 900 COST 30 ENVIRONMENT "${environment}")
