# What the archive holds. docs/package.md shows the layout.
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/cmake/HelloCudaConfigVersion.cmake"
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/HelloCudaConfig.cmake "${PROJECT_BINARY_DIR}/cmake/HelloCudaConfigVersion.cmake"
              cmake/AddSnippet.cmake cmake/Architecture.cmake cmake/Manifest.cmake cmake/RunBenchmarks.cmake
              simulator/compile/AddProgram.cmake
        DESTINATION lib/cmake/HelloCuda)
install(DIRECTORY snippets/ DESTINATION include/hello-cuda PATTERN ".*" EXCLUDE)
install(FILES LICENSE docs/package.md docs/add-snippet.md docs/exercises.md DESTINATION share/hello-cuda)
install(DIRECTORY licenses/archive/ DESTINATION share/hello-cuda/licenses)
install(DIRECTORY "${PROJECT_BINARY_DIR}/html" DESTINATION share/hello-cuda OPTIONAL PATTERN ".*" EXCLUDE)
hello_write_guide("${PROJECT_BINARY_DIR}/cmake/guide.json" ../../include/hello-cuda ../hello-cuda/html)
install(FILES "${PROJECT_BINARY_DIR}/cmake/guide.json" DESTINATION share/warpsim)

install(TARGETS warpsim hello-grade RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)
install(TARGETS snippet-runner warpsim-compile RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION libexec)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/warpsim" DESTINATION lib USE_SOURCE_PERMISSIONS)

# The machine that unpacks it has glibc, but perhaps an older C++ library than the toolchain's and none of the others.
set_target_properties(hello-grade snippet-runner warpsim-compile PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/warpsim")
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/warpsim
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")
# conda-forge's linker writes the toolchain's own folder into every binary, where it would be searched first.
install(CODE [[
  set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
  foreach(program IN ITEMS bin/warpsim bin/hello-grade libexec/snippet-runner libexec/warpsim-compile)
    file(RPATH_SET FILE "${prefix}/${program}" NEW_RPATH "$ORIGIN/../lib/warpsim")
  endforeach()
  file(RPATH_REMOVE FILE "${prefix}/lib/warpsim/libcudart.so.13")
]])

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_PACKAGE_NAME hello-cuda)
set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
