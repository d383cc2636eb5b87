add_snippet(wrong_direction FINDS api-error)
add_snippet(check_by_hand FINDS api-error)
add_snippet(check_macro FINDS api-error EXIT 1)
add_snippet(assert_vanishes OPTIONS -DNDEBUG)
add_snippet(big_block FINDS invalid-launch)
add_snippet(who_waits OUTPUT pattern)
add_snippet(late_error FINDS out-of-bounds)

# Before CUDA 13 this mistake had another name, as the chapter says.
if(CUDAToolkit_VERSION_MAJOR LESS 13)
  set_tests_properties(04-errors.big_block PROPERTIES DISABLED ON)
endif()
