# compile_by_folder(TARGET [EXCEPT REGEX] [COLD REGEX]) compiles each folder of a target's sources as one unit.
#
# Much of a file's time goes on the standard library's headers and templates, and a reader's first run waits for it all.
# The price: two files of a folder cannot give one name to different things, even in their unnamed namespaces.
# Files that match EXCEPT stay apart. Those that match COLD run too seldom to repay more than a light optimisation.
function(compile_by_folder target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "EXCEPT;COLD" "")
    get_target_property(sources ${target} SOURCES)
    set(units "")
    set(apart "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
        cmake_path(GET name PARENT_PATH unit)
        if(DEFINED given_EXCEPT AND name MATCHES "${given_EXCEPT}")
            list(APPEND apart "${source}")
            continue()
        elseif(DEFINED given_COLD AND name MATCHES "${given_COLD}")
            string(APPEND unit /cold.cpp)
        else()
            string(APPEND unit /all.cpp)
        endif()
        list(APPEND units ${unit})
        string(APPEND text_of_${unit} "#include \"${name}\"\n")
    endforeach()

    list(REMOVE_DUPLICATES units)
    set_target_properties(${target} PROPERTIES SOURCES "${apart}")
    foreach(unit IN LISTS units)
        set(file "${CMAKE_CURRENT_BINARY_DIR}/${target}/${unit}")
        file(CONFIGURE OUTPUT "${file}" CONTENT "${text_of_${unit}}")
        target_sources(${target} PRIVATE "${file}")
        if(unit MATCHES "/cold.cpp$")
            set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS -O1)
        endif()
    endforeach()

    # clangd and clang-tidy want each file's own command. This twin, which is never built, lists them.
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_library(${target}_files OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${target}_files PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_link_libraries(${target}_files PRIVATE ${target})
endfunction()
