# One test for each file. They build small books of their own, and need no compiler.
file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  string(REGEX REPLACE "^test_" "" name "${name}")
  add_test(NAME book.${name} COMMAND Python3::Interpreter -m pytest -q "${module}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  # A file whose tests were all skipped, for want of Chromium, is a skip in CTest too.
  set_tests_properties(book.${name} PROPERTIES LABELS book TIMEOUT 600 SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in "
                                               ENVIRONMENT "HELLO_TEST_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
