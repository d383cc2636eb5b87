# Where the book and warpsim meet: the guide, {run-view}, and that nothing else ties them together.
set(warpsim "${HELLO_WARPSIM}")
if(TARGET warpsim)
  set(warpsim "$<TARGET_FILE:warpsim>")
endif()

foreach(name independence books_guide run_view)
  add_test(NAME warpsim.${name} COMMAND Python3::Interpreter -m pytest -q test_${name}.py
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(warpsim.${name} PROPERTIES LABELS book TIMEOUT 600 ENVIRONMENT "HELLO_TEST_WARPSIM=${warpsim}")
endforeach()
if(NOT warpsim)
  set_tests_properties(warpsim.books_guide warpsim.run_view PROPERTIES DISABLED ON)
endif()
