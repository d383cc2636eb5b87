# Measuring and recording, with scripts in place of the GPU and its tools.
add_test(NAME provenance COMMAND Python3::Interpreter -m pytest -q tests/provenance WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(provenance PROPERTIES LABELS book TIMEOUT 600)
