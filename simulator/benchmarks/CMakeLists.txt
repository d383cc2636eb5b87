# run.py builds what it times. This target only shows that the programs still compile; peers.cpp needs OpenCL's headers.
add_library(warpsim_peers OBJECT EXCLUDE_FROM_ALL peers.cpp)
add_custom_target(warpsim-benchmarks)
add_dependencies(warpsim-benchmarks warpsim_peers)

file(GLOB sources CONFIGURE_DEPENDS *.cu)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  warpsim_add_program(benchmarks.${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}" SOURCES "${source}")
  add_dependencies(warpsim-benchmarks benchmarks.${name})
endforeach()
