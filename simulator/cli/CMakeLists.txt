find_package(CLI11 REQUIRED)
find_package(cpptrace REQUIRED)
find_package(nlohmann_json REQUIRED)

# The command mostly waits for other programs; a light optimisation halves its build time.
add_compile_options(-O1)

# What turns a run into text, JSON and a page. It opens no file and starts no process.
set(outputs counter_table.cpp guide.cpp layout.cpp page.cpp report_file.cpp trace_file.cpp unicode.cpp)
add_library(warpsim_outputs STATIC ${outputs})
target_link_libraries(warpsim_outputs PUBLIC warpsim_base PRIVATE nlohmann_json::nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources main.cpp ${outputs})
add_library(warpsim_cli STATIC ${sources})
target_link_libraries(warpsim_cli PUBLIC warpsim_outputs warpsim_channel
    PRIVATE warpsim_elf warpsim_compile warpsim_ptx CLI11::CLI11 cpptrace::cpptrace)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS "WARPSIM_VERSION=\"${PROJECT_VERSION}\"")

add_executable(warpsim main.cpp)
target_link_libraries(warpsim PRIVATE warpsim_cli)
set_target_properties(warpsim PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${WARPSIM_PREFIX}/bin" INSTALL_RPATH "$ORIGIN/../lib/warpsim")
add_dependencies(warpsim warpsim_runtime warpsim-compile)

# The page's markup, style and scripts are built into the command, so that it needs no data files.
foreach(name page.html page.css words.js model.js drawing.js remarks.js source.js threads.js memory.js warp.js main.js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
    file(READ page/${name} text)
    cmake_path(GET name EXTENSION type)
    string(APPEND page${type} "${text}")
endforeach()
string(REPLACE "/*STYLE*/" "${page.css}" page "${page.html}")
string(REPLACE "/*SCRIPT*/" "${page.js}" page "${page}")
file(CONFIGURE OUTPUT page_template.inc CONTENT "R\"page(@page@)page\"" @ONLY)
target_include_directories(warpsim_outputs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
compile_by_folder(warpsim_outputs)
compile_by_folder(warpsim_cli EXCEPT /options)
