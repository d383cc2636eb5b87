# Their edge values divide by zero and make NaNs on purpose.
add_conformance_test(integers OPTIONS --fmad=false FINDS division-by-zero)
add_conformance_test(conversions OPTIONS --fmad=false)
foreach(name IN ITEMS floats library intrinsics)
  add_conformance_test(${name} OPTIONS --fmad=false FINDS nan)
endforeach()
foreach(name IN ITEMS integers floats conversions library intrinsics)
  repeat_without_avx2(${name})
endforeach()
