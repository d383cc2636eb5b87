# Which GPU a snippet is compiled for.
include_guard(GLOBAL)

set(HELLO_ARCH "" CACHE STRING
    "The compute capability to compile for, such as 75. By default the GPU's own, or 80 with the simulator or no GPU")
if(NOT HELLO_ARCH MATCHES "^([0-9]+[af]?)?$")
  message(FATAL_ERROR "HELLO_ARCH is a compute capability such as 75 or 90, not '${HELLO_ARCH}'.")
endif()

# The compute capability of this machine's GPU; 0 if there is none, or nvcc is too old to know it.
function(_hello_gpu_arch result)
  get_property(arch GLOBAL PROPERTY HELLO_GPU_ARCH)
  if(NOT DEFINED arch)
    execute_process(COMMAND "${WARPSIM_NVCC}" -arch=native --dryrun -c probe.cu
                    RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
    set(arch 0)
    if(status EQUAL 0 AND NOT said MATCHES "Cannot find valid GPU" AND said MATCHES "-arch compute_([0-9]+)")
      set(arch ${CMAKE_MATCH_1})
    endif()
    set_property(GLOBAL PROPERTY HELLO_GPU_ARCH ${arch})
  endif()
  set(${result} ${arch} PARENT_SCOPE)
endfunction()

# Sets arch, arch_flags and arch_fallback for a snippet with these NEEDS. FOR_GPU says that it is never simulated.
function(_hello_choose_arch needs)
  set(ampere 80)  # the simulator's, and the oldest that has every instruction which the book uses without NEEDS
  _hello_gpu_arch(gpu)
  if(needs MATCHES "sm_([0-9]+a?)")
    set(arch ${CMAKE_MATCH_1})
  elseif(gpu AND ("FOR_GPU" IN_LIST ARGN OR NOT (HELLO_ARCH OR HELLO_WARPSIM OR TARGET warpsim)))
    set(arch ${gpu})
  elseif(HELLO_ARCH)
    set(arch ${HELLO_ARCH})
  else()
    set(arch ${ampere})
  endif()

  set(flags -arch=sm_${arch})
  set(fallback "")
  if(arch MATCHES "a$")
    # -arch=sm_90a would also compile for plain compute_90, which lacks the instructions that the "a" is there for.
    set(flags -gencode=arch=compute_${arch},code=sm_${arch})
  elseif(arch LESS ampere)
    # A program that is too new for this GPU still builds, so that its test can be skipped and a slip in it still fails.
    set(fallback FALLBACK -arch=sm_${ampere})
  endif()
  set(arch ${arch} PARENT_SCOPE)
  set(arch_flags ${flags} PARENT_SCOPE)
  set(arch_fallback ${fallback} PARENT_SCOPE)
endfunction()
