# warpsim_add_program: a target that builds a CUDA program with warpsim-compile. See docs/compiling.md.
include_guard(GLOBAL)

# Cached, so that the function also finds them when a parent project calls it.
set(WARPSIM_NVCC "${CUDAToolkit_NVCC_EXECUTABLE}" CACHE INTERNAL "")
set(WARPSIM_CUDA_LIBRARIES "${CUDAToolkit_LIBRARY_DIR}" CACHE INTERNAL "")

function(warpsim_add_program target program)
  cmake_parse_arguments(PARSE_ARGV 2 given "ALL;MAY_FAIL;PLAIN_PTX" "FALLBACK" "SOURCES;FLAGS;LINK_FLAGS")
  # A RUNPATH, unlike an RPATH, lets the simulator put its own libcudart first.
  list(APPEND given_LINK_FLAGS -Xlinker=--enable-new-dtags "-Xlinker=-rpath=${WARPSIM_CUDA_LIBRARIES}")
  list(TRANSFORM given_FLAGS PREPEND --flag= OUTPUT_VARIABLE flags)
  list(TRANSFORM given_LINK_FLAGS PREPEND --link= OUTPUT_VARIABLE link_flags)
  set(all "")
  if(given_ALL)
    set(all ALL)
  endif()
  if(given_MAY_FAIL)
    list(APPEND flags --may-fail)
  endif()
  if(DEFINED given_FALLBACK)
    list(APPEND flags "--fallback=${given_FALLBACK}")
  endif()
  if(given_PLAIN_PTX)
    list(APPEND flags --plain-ptx)
  endif()
  # The messages are kept, so they must not depend on who built the program, or where.
  add_custom_command(OUTPUT "${program}.messages"
    COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C.UTF-8 --unset=LANGUAGE "$<TARGET_FILE:warpsim-compile>"
            "--nvcc=${WARPSIM_NVCC}" "--in=${CMAKE_CURRENT_SOURCE_DIR}" "--out=${program}" ${flags} ${link_flags}
            ${given_SOURCES}
    DEPENDS warpsim-compile ${given_SOURCES} DEPFILE "${program}.d" COMMENT "Compiling ${target}" VERBATIM)
  add_custom_target(${target} ${all} DEPENDS "${program}.messages")
endfunction()
