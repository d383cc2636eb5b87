# The guide through which warpsim knows the book's headers and chapter 10. simulator/docs/guide.md gives its format.
include_guard(GLOBAL)

# The heading under the line (LABEL)= in a page, ready to stand between the quotes of a JSON string. With none,
# RESULT stays as it is: a slip in the prose must not stop a reader's run, and tests/warpsim/ reports it.
function(_hello_heading result page label)
  if(EXISTS "${page}")
    file(READ "${page}" text)
    if(text MATCHES "\n\\(${label}\\)=[ \r\n]+#+ +([^\r\n]*[^ \r\n])")
      string(REGEX REPLACE "[\\\"]" "\\\\\\0" heading "${CMAKE_MATCH_1}")
      set(${result} "${heading}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# The guide's "sections": each heading of the chapter that has a label, which is the kind of finding that it explains.
function(_hello_guide_sections result)
  set(chapter chapters/10-debugging)
  set(english "${PROJECT_SOURCE_DIR}/${chapter}/en.md")
  set(chinese "${PROJECT_SOURCE_DIR}/${chapter}/zh.md")
  set(${result} "{}" PARENT_SCOPE)
  if(NOT EXISTS "${english}")
    return()  # a copy of the project with other chapters, or none, still has the headers
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${english}" "${chinese}")
  file(READ "${english}" text)
  string(REGEX MATCHALL "\n\\([a-z-]+\\)=[ \r\n]+#" labels "${text}")
  set(sections "{}")
  foreach(label IN LISTS labels)
    string(REGEX MATCH "[a-z-]+" kind "${label}")
    set(en ${kind})
    _hello_heading(en "${english}" ${kind})
    set(zh "${en}")
    _hello_heading(zh "${chinese}" ${kind})
    string(CONFIGURE [[{
      "part": {"en": "chapter 10", "zh": "第 10 章"},
      "title": {"en": "@en@", "zh": "@zh@"},
      "link": {"en": "en/@chapter@/index.html#@kind@", "zh": "zh/@chapter@/index.html#@kind@"}
    }]] section @ONLY)
    string(JSON sections SET "${sections}" ${kind} "${section}")
  endforeach()
  set(${result} "${sections}" PARENT_SCOPE)
endfunction()

# HEADERS is snippets/ and SITE the folder of the book's en/ and zh/: in full, or from the folder where warpsim finds FILE.
function(hello_write_guide file headers site)
  _hello_guide_sections(sections)
  file(CONFIGURE OUTPUT "${file}" @ONLY CONTENT [[{
"version": 1,
"include": ["@headers@"],
"helpers": [ ["device_buffer.cuh", "bench.cuh"] ],
"without_nvcc": {"en": "use the book's `./hello run`", "zh": "改用本书的 `./hello run`"},
"site": {"variable": "HELLO_BOOK_URL", "copy": "@site@"},
"sections": @sections@
}
]])
endfunction()
