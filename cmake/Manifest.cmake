# Writes what CMake has learnt of the chapters to manifest.json. docs/manifest.md is the reference.
include_guard(GLOBAL)

# Sets RESULT to TEXT as a JSON string. CMake's text is UTF-8, which JSON takes as it is.
function(_hello_json_string result text)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  if(text MATCHES "[^ -~]")
    foreach(code RANGE 1 31)
      string(ASCII ${code} character)
      string(HEX "${character}" digits)
      string(REPLACE "${character}" "\\u00${digits}" text "${text}")
    endforeach()
  endif()
  set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Sets RESULT to a JSON array of the strings in the list named WORDS. Passing them would split those with a semicolon.
function(_hello_json_strings result words)
  set(items "")
  foreach(word IN LISTS ${words})
    _hello_json_string(item "${word}")
    _hello_json_join(items ", " "${item}")
  endforeach()
  set(${result} "[${items}]" PARENT_SCOPE)
endfunction()

# Appends ITEM to the text named JOINED. JSON cannot be kept in a list, where semicolons and brackets have a meaning.
function(_hello_json_join joined separator item)
  if("${${joined}}" STREQUAL "")
    set(separator "")
  endif()
  set(${joined} "${${joined}}${separator}${item}" PARENT_SCOPE)
endfunction()

# Sets RESULT to PATH, from the project's root, as a JSON string.
function(_hello_json_path result path)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
  _hello_json_string(json "${path}")
  set(${result} "${json}" PARENT_SCOPE)
endfunction()

# Sets RESULT to the line for a message about the snippet NAME. CMake does not tell a function where it was called,
# so this is the call that spells the name out or, for a loop, the name's first mention or a call with a variable.
function(_hello_line_of_snippet result name)
  file(READ "${CMAKE_CURRENT_LIST_FILE}" text)
  string(REGEX REPLACE "#[^\n]*" "" text "\n${text}\n")
  string(REGEX REPLACE "[^A-Za-z0-9_-]" "." name "${name}")
  set(call "add_snippet[ \t]*\\([ \t\r\n]*\"?")
  set(end "[\" \t\r\n)]")
  set(line 1)
  foreach(pattern IN ITEMS "${call}${name}${end}" "[\" \t(]${name}${end}" "${call}[A-Za-z0-9_-]*\\$")
    if(text MATCHES "${pattern}")
      string(FIND "${text}" "${CMAKE_MATCH_0}" position)
      string(SUBSTRING "${text}" 0 ${position} before)
      string(REGEX REPLACE "[^\n]+" "" breaks "${before}")
      string(LENGTH "${breaks}" line)
      break()
    endif()
  endforeach()
  set(${result} ${line} PARENT_SCOPE)
endfunction()

# Describes the calling add_snippet twice from the same arguments: in its variable spec, for the runner, and for the
# manifest. FLAGS names the list of what nvcc is given.
function(_hello_describe_snippet flags)
  set(settings "")
  foreach(keyword IN LISTS switch_keywords value_keywords list_keywords)
    if(NOT DEFINED arg_${keyword} OR (keyword IN_LIST switch_keywords AND NOT arg_${keyword}))
      continue()
    endif()
    string(TOLOWER ${keyword} key)
    set(json "[]")
    if(keyword IN_LIST value_keywords)
      # Not a list: a compiler's message may well hold a semicolon.
      string(APPEND spec "${key}=${arg_${keyword}}\n")
      _hello_json_string(json "${arg_${keyword}}")
      set(json "[${json}]")
    elseif(keyword IN_LIST list_keywords)
      foreach(value IN LISTS arg_${keyword})
        string(APPEND spec "${key}=${value}\n")
      endforeach()
      _hello_json_strings(json arg_${keyword})
    endif()
    _hello_json_join(settings ", " "\"${keyword}\": ${json}")
  endforeach()
  set(spec "${spec}" PARENT_SCOPE)

  _hello_line_of_snippet(line "${name}")
  _hello_json_string(name_json "${name}")
  _hello_json_string(test_json "${test}")
  _hello_json_path(folder_json "${CMAKE_CURRENT_SOURCE_DIR}")
  _hello_json_path(file_json "${CMAKE_CURRENT_LIST_FILE}")
  _hello_json_strings(flags_json ${flags})
  get_property(snippets GLOBAL PROPERTY HELLO_MANIFEST_SNIPPETS)
  _hello_json_join(snippets "," "
    {\"name\": ${name_json}, \"test\": ${test_json}, \"folder\": ${folder_json}, \"file\": ${file_json}, \"line\": ${line},
     \"nvcc_flags\": ${flags_json}, \"settings\": {${settings}}}")
  set_property(GLOBAL PROPERTY HELLO_MANIFEST_SNIPPETS "${snippets}")
endfunction()

# Describes a chapter, with the snippets added since the last one. The rest of the arguments are its exercises'
# folders, in order; the variable level_of_FOLDER has the level of each that has one.
function(_hello_describe_chapter folder number name)
  set(exercises "")
  foreach(exercise IN LISTS ARGN)
    cmake_path(GET exercise FILENAME exercise_name)
    _hello_json_string(name_json "${exercise_name}")
    _hello_json_path(folder_json "${exercise}")
    set(level_variable "level_of_${exercise}")
    set(level null)
    if(DEFINED "${level_variable}")
      set(level "${${level_variable}}")
    endif()
    _hello_json_join(exercises "," "\n    {\"name\": ${name_json}, \"folder\": ${folder_json}, \"level\": ${level}}")
  endforeach()

  math(EXPR number "1${number} - 100")  # JSON allows no leading zero
  _hello_json_path(folder_json "${folder}")
  get_property(snippets GLOBAL PROPERTY HELLO_MANIFEST_SNIPPETS)
  set_property(GLOBAL PROPERTY HELLO_MANIFEST_SNIPPETS "")
  get_property(chapters GLOBAL PROPERTY HELLO_MANIFEST_CHAPTERS)
  _hello_json_join(chapters "," "
  {\"folder\": ${folder_json}, \"number\": ${number}, \"name\": \"${name}\",
   \"snippets\": [${snippets}],
   \"exercises\": [${exercises}]}")
  set_property(GLOBAL PROPERTY HELLO_MANIFEST_CHAPTERS "${chapters}")
endfunction()

# PATTERN is the rule for a chapter's folder, and MISNAMED a line of text for each folder that breaks it.
function(_hello_write_manifest pattern misnamed)
  _hello_json_string(pattern "${pattern}")
  _hello_json_string(misnamed "${misnamed}")
  get_property(chapters GLOBAL PROPERTY HELLO_MANIFEST_CHAPTERS)
  # As with spec.txt, generator expressions are evaluated, and a configure that fails leaves the file as it was.
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/manifest.json" CONTENT "{\"version\": 1,
 \"chapter_pattern\": ${pattern},
 \"misnamed\": ${misnamed},
 \"chapters\": [${chapters}]}
")
endfunction()
