foreach(name IN ITEMS mma wmma)
  add_conformance_test(${name})
  repeat_without_avx2(${name})
endforeach()

add_conformance_test(short_matrix SOURCES bad_fragment_loads.cu FINDS out-of-bounds)
add_conformance_test(padded_matrix SOURCES bad_fragment_loads.cu ARGS padded FINDS misaligned)
