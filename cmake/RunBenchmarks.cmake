# Runs a chapter's benchmark programs and writes CHAPTER/measured/GPU.json from the rows that they print.
#   cmake -Drunner=... -Dtoolkit=... -Dchapter=... -Dproject=... -Dbuild=... -Dnvcc=... -Dprograms=...
#         -P RunBenchmarks.cmake
cmake_minimum_required(VERSION 3.25)

# Two chapters measured at once would slow each other down.
file(LOCK "${build}/benchmarks/lock")

execute_process(COMMAND "${runner}" gpu RESULT_VARIABLE status OUTPUT_VARIABLE gpu OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "Measuring needs an NVIDIA GPU, and this machine has none. measured/ is unchanged.")
endif()
foreach(program IN LISTS programs)
  execute_process(COMMAND "${runner}" gpu "${program}"
                  RESULT_VARIABLE status OUTPUT_VARIABLE reason OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(NOTICE "Skipped ${chapter}: ${reason}. measured/ is unchanged.")
    return()
  endif()
endforeach()
# "NVIDIA H100 80GB HBM3" becomes h100, and "NVIDIA GeForce RTX 4070 Ti" rtx-4070-ti.
string(TOLOWER "${gpu}" short_name)
string(REGEX REPLACE "(nvidia|geforce|tesla) |[ -](sxm|pcie|[0-9]+gb).*" "" short_name "${short_name}")
string(REGEX REPLACE "[^a-z0-9]+" "-" short_name "${short_name}")

# The book's own Python has no PyTorch, and comes first on the PATH under ./hello.
function(has_pytorch result candidate)
  execute_process(COMMAND "${candidate}" -c "import torch" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Whether a file is the project's own. The toolkit and the build folder may lie inside the project, or around it.
function(is_project_file result file)
  cmake_path(IS_PREFIX chapter "${file}" in_chapter)
  cmake_path(IS_PREFIX project "${file}" own)
  if(in_chapter)
    set(own TRUE)
  endif()
  foreach(foreign IN ITEMS "${toolkit_folder}" "${build}")
    cmake_path(IS_PREFIX foreign "${file}" inside)
    cmake_path(IS_PREFIX foreign "${chapter}" around)
    if(inside AND NOT around)
      set(own FALSE)
    endif()
  endforeach()
  set(${result} ${own} PARENT_SCOPE)
endfunction()

# Appends to RESULT a member of "sources" for each of the project's files among the rest.
function(append_hashes result)
  foreach(file IN LISTS ARGN)
    # A file that is itself a link keeps its name.
    cmake_path(GET file FILENAME name)
    cmake_path(GET file PARENT_PATH folder)
    file(REAL_PATH "${folder}" folder)
    set(file "${folder}/${name}")
    is_project_file(own "${file}")
    if(own)
      file(READ "${file}" text)
      string(REPLACE "\r\n" "\n" text "${text}")
      string(SHA256 hash "${text}")
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${chapter}")
      list(APPEND ${result} "\"${file}\": \"${hash}\"")
    endif()
  endforeach()
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

foreach(path IN ITEMS chapter project build nvcc)
  file(REAL_PATH "${${path}}" ${path})
endforeach()
cmake_path(GET nvcc PARENT_PATH toolkit_folder)
cmake_path(GET toolkit_folder PARENT_PATH toolkit_folder)

set(rows "")
set(hashes "")
foreach(program IN LISTS programs)
  cmake_path(GET program PARENT_PATH directory)
  file(STRINGS "${directory}/script.txt" script ENCODING UTF-8)
  file(STRINGS "${program}.inputs" inputs ENCODING UTF-8)
  append_hashes(hashes ${inputs} ${script})
  set(command "${program}" --bench)
  if(script)
    find_program(python python3 VALIDATOR has_pytorch NO_CACHE)
    if(NOT python)
      message(FATAL_ERROR "${script} needs PyTorch, and no python3 on the PATH can import torch. "
                          "Activate an environment that has it, and try again. measured/ is unchanged.")
    endif()
    set(command "${python}" "${script}" "${program}")
  endif()
  list(JOIN command " " shown)
  execute_process(COMMAND ${command} WORKING_DIRECTORY "${directory}"
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${shown} failed (${status}). measured/ is unchanged.")
  endif()

  # Taken apart as text, because a row may hold the characters that CMake's lists treat specially.
  set(rest "\n${output}")
  if(NOT rest MATCHES "\n{\"name\":")
    message(FATAL_ERROR "${shown} printed no row; call hello::report_row. measured/ is unchanged.")
  endif()
  while(rest MATCHES "\n({\"name\":[^\n]*)(.*)")
    set(row "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    string(JSON ms ERROR_VARIABLE error GET "${row}" ms)
    if(error OR NOT ms GREATER 0)
      message(FATAL_ERROR "${shown} printed a row with no usable time: ${row}\nmeasured/ is unchanged.")
    endif()
    string(APPEND rows ",\n    ${row}")
  endwhile()
endforeach()

string(SUBSTRING "${rows}" 1 -1 rows)
list(REMOVE_DUPLICATES hashes)
list(SORT hashes)
list(JOIN hashes ",\n    " hashes)
file(WRITE "${chapter}/measured/${short_name}.json" "{
  \"gpu\": \"${gpu}\",
  \"toolkit\": \"${toolkit}\",
  \"sources\": {
    ${hashes}
  },
  \"rows\": [${rows}
  ]
}
")
message(STATUS "Wrote ${chapter}/measured/${short_name}.json")
