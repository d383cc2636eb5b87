# Writes the flags with which clang reads the book's CUDA files. clang-tidy is given them, and .clangd finds them.
#
# The build's own commands are of no use for this: they are nvcc's, and there are none for a reader's new file.
function(_hello_write_clang_flags)
  set(flags -xcuda -std=c++17 --cuda-host-only --cuda-gpu-arch=sm_80 -nocudalib -Wno-unknown-cuda-version
            "-I${PROJECT_SOURCE_DIR}/snippets" "-I${PROJECT_SOURCE_DIR}/tools/grader/include")

  execute_process(COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" --dryrun -c probe.cu OUTPUT_QUIET ERROR_VARIABLE said)
  if(said MATCHES " TOP=([^\n]+)")
    list(APPEND flags "--cuda-path=${CMAKE_MATCH_1}")
  endif()
  if(said MATCHES "\"([^\"\n]+/cccl)\"")
    list(APPEND flags "-isystem${CMAKE_MATCH_1}")
  endif()

  # The compiler's own library: the machine may have no other. Its built-in headers are left out, as clang has its own.
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C "${CMAKE_CXX_COMPILER}" -xc++ -E -v /dev/null
                  OUTPUT_QUIET ERROR_VARIABLE said)
  string(REGEX MATCH "<\\.\\.\\.> search starts here:.*End of search list" said "${said}")
  string(REGEX MATCHALL "\n [^\n]+" folders "${said}")
  list(TRANSFORM folders STRIP)
  list(APPEND flags -nostdlibinc)
  foreach(folder IN LISTS folders)
    cmake_path(NORMAL_PATH folder)
    if(NOT folder MATCHES "/(gcc|clang)/.*/include(-fixed)?$")
      list(APPEND flags "-idirafter${folder}")
    endif()
  endforeach()

  # Older clangs include this header, which CUDA 13 no longer has.
  set(folder "${PROJECT_BINARY_DIR}/clang")
  file(WRITE "${folder}/texture_fetch_functions.h" "")
  list(JOIN flags "\n" lines)
  file(WRITE "${folder}/compile_flags.txt" "${lines}\n-idirafter${PROJECT_SOURCE_DIR}/.cache/cuda\n")

  # .clangd cannot know where the build is, so it reads a copy. A source tree that is read-only goes without.
  execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_directory "${folder}" "${PROJECT_SOURCE_DIR}/.cache/cuda" ERROR_QUIET)
endfunction()

_hello_write_clang_flags()
