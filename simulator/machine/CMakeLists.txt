file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_machine STATIC ${sources})
target_link_libraries(warpsim_machine PUBLIC warpsim_ptx)
# Registers are untyped bytes, and a PTX mul and add must stay two roundings.
target_compile_options(warpsim_machine PRIVATE
    -fno-strict-aliasing -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-stack-protector)
# Only the handlers gain from -O3. Each family of arithmetic has its own sum, product and quotient.
compile_by_folder(warpsim_machine EXCEPT /arithmetic/ HOT "/(instructions|matrix)/|/gateway")
list(FILTER sources INCLUDE REGEX /machine/arithmetic/)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O3)
