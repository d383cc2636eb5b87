file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_checks STATIC ${sources})
target_link_libraries(warpsim_checks PUBLIC warpsim_machine warpsim_report)
target_compile_options(warpsim_checks PRIVATE -O3 -fno-stack-protector)
# What puts a finding into words.
set(cold advice explanation refusal_words pointer_misuse bad_copy bad_pointer failed_call stops long_launch
         leak own_nan source_text neighbours ignored_pitch unused_arguments printf/arguments printf/misfit)
list(JOIN cold | cold)
# In a larger unit, the race check's innermost loop comes out slower.
compile_by_folder(warpsim_checks EXCEPT /race/inspector COLD "${cold}")
