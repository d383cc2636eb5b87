find_package(CLI11 REQUIRED)
find_package(cpptrace REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(warpsim_cli STATIC ${sources})
target_link_libraries(warpsim_cli PUBLIC warpsim_report PRIVATE warpsim_compile warpsim_ptx CLI11::CLI11 cpptrace::cpptrace)
# The command mostly waits for other programs; a light optimisation halves its build time.
target_compile_options(warpsim_cli PRIVATE -O1)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS "WARPSIM_VERSION=\"${PROJECT_VERSION}\"")
set_source_files_properties(installation.cpp PROPERTIES
    COMPILE_DEFINITIONS "WARPSIM_SOURCE_SNIPPETS=\"${PROJECT_SOURCE_DIR}/../snippets\"")

add_executable(warpsim main.cpp)
target_link_libraries(warpsim PRIVATE warpsim_cli)
set_target_properties(warpsim PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${WARPSIM_PREFIX}/bin" INSTALL_RPATH "$ORIGIN/../lib/warpsim")
add_dependencies(warpsim warpsim_runtime warpsim-compile)

# The page's markup, style and scripts are built into the command, so that it has no data files to find.
foreach(name page.html page.css words.js model.js drawing.js remarks.js source.js threads.js memory.js warp.js main.js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
    file(READ page/${name} text)
    cmake_path(GET name EXTENSION type)
    string(APPEND page${type} "${text}")
endforeach()
string(REPLACE "/*STYLE*/" "${page.css}" page "${page.html}")
string(REPLACE "/*SCRIPT*/" "${page.js}" page "${page}")
file(CONFIGURE OUTPUT page_template.inc CONTENT "R\"page(@page@)page\"" @ONLY)
target_include_directories(warpsim_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
