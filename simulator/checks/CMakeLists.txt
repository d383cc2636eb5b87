file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(warpsim_checks STATIC ${sources})
target_link_libraries(warpsim_checks PUBLIC warpsim_machine warpsim_report)
target_compile_options(warpsim_checks PRIVATE -O3 -fno-stack-protector)
# What studies a kernel once, or puts a finding into words.
set(cold analysis/ printf/ advice explanation refusal_words misuse bad_ failed_call stops barrier_divergence long_launch
         stream_races leak own_nan source_text neighbours ignored_pitch unused_arguments trace_index)
list(JOIN cold | cold)
compile_by_folder(warpsim_checks COLD "${cold}")
