add_conformance_test(functions OPTIONS --fmad=false)
add_conformance_test(cooperation OPTIONS --fmad=false)
add_conformance_test(atomics OPTIONS --extended-lambda)
add_conformance_test(printf FINDS nan)
add_conformance_test(bad_printf FINDS printf-format)
add_conformance_test(textures OPTIONS --fmad=false)
add_conformance_test(bad_textures FINDS api-error)
add_conformance_test(linked SOURCES linked_main.cu linked_other.cu OPTIONS -rdc=true)
repeat_without_avx2(functions)
repeat_without_avx2(cooperation)

# A debug build inlines nothing and keeps its variables on the stack.
add_conformance_test(functions_debug SOURCES functions.cu OPTIONS --fmad=false -G)
add_conformance_test(cooperation_debug SOURCES cooperation.cu OPTIONS --fmad=false -G ARGS --no-grid-barrier)
