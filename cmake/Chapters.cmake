# Finds the chapters and their exercises, lists them in the manifest, and adds them with the targets that work on them
# all: check-snippets and bench. A folder whose name starts with . or _ is set aside.

# The one rule for a chapter's folder: its number, then its name.
set(HELLO_CHAPTER_PATTERN "^([0-9][0-9])-([a-z0-9-]+)$")

# Sets RESULT to the folders in PARENT that are not set aside.
function(_hello_find_folders result parent)
  file(GLOB paths CONFIGURE_DEPENDS "${parent}/*")
  set(folders "")
  foreach(path IN LISTS paths)
    if(IS_DIRECTORY "${path}" AND NOT path MATCHES "/[._][^/]*$")
      list(APPEND folders "${path}")
    endif()
  endforeach()
  set(${result} "${folders}" PARENT_SCOPE)
endfunction()

# Sets RESULT to the folders of CHAPTER's exercises, the easiest first, and level_of_FOLDER for each that has a level.
function(_hello_find_exercises result chapter)
  _hello_find_folders(folders "${chapter}/exercises")
  file(GLOB checks CONFIGURE_DEPENDS "${chapter}/exercises/*/check.cu")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${checks})
  set(ranked "")
  foreach(folder IN LISTS folders)
    set(rank 3)
    if("${folder}/check.cu" IN_LIST checks)
      file(STRINGS "${folder}/check.cu" line REGEX "^// level: [123][ \t]*$" LIMIT_COUNT 1 ENCODING UTF-8)
      if(line MATCHES "[123]")
        set(rank ${CMAKE_MATCH_0})
        set("level_of_${folder}" ${rank} PARENT_SCOPE)
      endif()
    endif()
    list(APPEND ranked "${rank}${folder}")
  endforeach()
  list(SORT ranked)
  list(TRANSFORM ranked REPLACE "^.(.*)$" "\\1")
  set(${result} "${ranked}" PARENT_SCOPE)
endfunction()

# Appends to RESULT a message if FOLDER holds anything of a chapter's.
function(_hello_refuse_misnamed result folder)
  file(GLOB files CONFIGURE_DEPENDS "${folder}/CMakeLists.txt" "${folder}/*.md" "${folder}/*.rst" "${folder}/*.cu")
  if(files)
    list(GET files 0 file)
    string(APPEND ${result} "${file}:1: error: this folder is not named as a chapter. "
                            "Use two digits, then small letters and hyphens, as in 06-vector-add.\n")
  endif()
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

# Appends to RESULT a message for each .cu or .out file in CHAPTER that no test uses.
function(_hello_find_unused result chapter)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${chapter}/*.cu" "${chapter}/*.out")
  list(FILTER files EXCLUDE REGEX "/chapters/[^/]+/exercises/[._]")
  get_property(used GLOBAL PROPERTY HELLO_USED_FILES)
  # The programs behind a recorded transcript are run by its script, on a GPU.
  set(recording "")
  if(EXISTS "${chapter}/recorded/record.sh")
    file(READ "${chapter}/recorded/record.sh" recording)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${chapter}/recorded/record.sh")
  endif()
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME file_name)
    cmake_path(GET file STEM stem)
    string(FIND "${recording}" "${file_name}" position)
    if(file IN_LIST used OR (file MATCHES "/recorded/[^/]+$" AND position GREATER -1))
      continue()
    endif()
    string(APPEND ${result} "${file}:1: error: no test uses this file. "
                            "Add add_snippet(${stem}) to the chapter's CMakeLists.txt, or delete the file.\n")
  endforeach()
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

# Appends to RESULT a message for each page in CHAPTER that neither edition would show.
function(_hello_find_stray_pages result chapter)
  file(GLOB pages CONFIGURE_DEPENDS "${chapter}/*.md" "${chapter}/*.rst")
  list(FILTER pages EXCLUDE REGEX "/(en|zh|README)\\.(md|rst)$")
  foreach(page IN LISTS pages)
    cmake_path(GET page EXTENSION LAST_ONLY suffix)
    string(APPEND ${result} "${page}:1: error: neither edition shows this page. "
                            "Name it en${suffix} or zh${suffix}, or delete it.\n")
  endforeach()
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

# Adds TARGET, which fails with MESSAGES. They are build errors, not configure errors, so that a half-written program
# does not stand in the way of "./hello run".
function(_hello_fail_build target messages)
  set(file "${PROJECT_BINARY_DIR}/programs/${target}.txt")
  _hello_write("${file}" "${messages}")
  add_custom_target(${target} ALL
    COMMAND "${CMAKE_COMMAND}" -E cat "${file}"
    COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
  add_dependencies(check-snippets ${target})
endfunction()

function(_hello_add_chapter folder number name)
  cmake_path(GET folder FILENAME chapter)
  # The book still shows a chapter that is left out, so add_snippet describes its programs. CTest never hears of it.
  if(HELLO_CHAPTERS AND NOT chapter IN_LIST HELLO_CHAPTERS)
    set(HELLO_DESCRIBE_ONLY ON)
    set(exclusion EXCLUDE_FROM_ALL)
    set(CMAKE_TESTING_ENABLED OFF)
    file(REMOVE "${PROJECT_BINARY_DIR}/chapters/${chapter}/CTestTestfile.cmake")
  endif()
  file(GLOB listed CONFIGURE_DEPENDS "${folder}/CMakeLists.txt")
  if(listed)
    add_subdirectory("${folder}" ${exclusion})
  endif()
  _hello_find_exercises(exercises "${folder}")
  _hello_describe_chapter("${folder}" ${number} ${name} ${exercises})
  if(HELLO_DESCRIBE_ONLY)
    return()
  endif()

  _hello_add_exercises("${folder}" ${exercises})
  set(unused "")
  _hello_find_unused(unused "${folder}")
  _hello_find_stray_pages(unused "${folder}")
  if(unused)
    _hello_fail_build(unused-${chapter} "${unused}")
  endif()
  if(TARGET bench-${chapter})
    add_dependencies(bench bench-${chapter})
  endif()
endfunction()

function(_hello_add_chapters)
  _hello_find_folders(folders "${PROJECT_SOURCE_DIR}/chapters")
  foreach(chapter IN LISTS HELLO_CHAPTERS)
    if(NOT "${PROJECT_SOURCE_DIR}/chapters/${chapter}" IN_LIST folders)
      message(FATAL_ERROR "HELLO_CHAPTERS names '${chapter}', but there is no folder chapters/${chapter}.")
    endif()
  endforeach()

  add_custom_target(check-snippets
    COMMAND snippet-runner check-changed "${PROJECT_BINARY_DIR}/programs/chapters.txt"
    COMMENT "Checking the chapters' programs" USES_TERMINAL VERBATIM)
  add_custom_target(bench)
  # A test that reads build/checked asks for this with FIXTURES_REQUIRED.
  set(HELLO_SNIPPET_FIXTURE checked-chapters)
  set(misnamed "")
  foreach(folder IN LISTS folders)
    cmake_path(GET folder FILENAME chapter)
    if(chapter MATCHES "${HELLO_CHAPTER_PATTERN}")
      _hello_add_chapter("${folder}" ${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
    elseif(NOT HELLO_CHAPTERS OR chapter IN_LIST HELLO_CHAPTERS)
      _hello_refuse_misnamed(misnamed "${folder}")
    endif()
  endforeach()
  _hello_write_manifest("${HELLO_CHAPTER_PATTERN}" "${misnamed}")
  if(misnamed)
    _hello_fail_build(misnamed-chapters "${misnamed}")
  endif()

  get_property(snippets GLOBAL PROPERTY HELLO_SNIPPETS)
  set(specs "")
  foreach(snippet IN LISTS snippets)
    string(APPEND specs "${PROJECT_BINARY_DIR}/programs/${snippet}/spec.txt\n")
    cmake_path(GET snippet PARENT_PATH folder)
    add_dependencies(check-snippets snippets-${folder})
  endforeach()
  _hello_write("${PROJECT_BINARY_DIR}/programs/chapters.txt" "${specs}")

  # The book must not show the results of a snippet that has since been removed.
  file(GLOB results RELATIVE "${PROJECT_BINARY_DIR}/checked" "${PROJECT_BINARY_DIR}/checked/[0-9]*/*")
  foreach(result IN LISTS results)
    cmake_path(GET result PARENT_PATH chapter)
    if(NOT result IN_LIST snippets AND (NOT HELLO_CHAPTERS OR chapter IN_LIST HELLO_CHAPTERS))
      file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/checked/${result}")
    endif()
  endforeach()
endfunction()

_hello_add_chapters()
