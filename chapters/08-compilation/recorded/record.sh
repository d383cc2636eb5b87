#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

# Keeps stdout and stderr in the order that a terminal would.
run_under stdbuf -oL

# The pages tell the story of a GPU of compute capability 9.0.
transcript three_builds two_passes.cu
show 'nvcc -arch=sm_80 -I snippets two_passes.cu && ./a.out'
show 'nvcc -arch=sm_90 -I snippets two_passes.cu && ./a.out'
show_failing 'nvcc -arch=sm_100 -I snippets two_passes.cu && ./a.out'

transcript steps saxpy.cu
show 'nvcc -arch=sm_80 -I snippets saxpy.cu --dryrun 2>plan.txt'
show "grep -v '^#. [A-Z_]*=' plan.txt | cut -d' ' -f2 | tr -d '\"' | xargs -n1 basename | grep -vx rm"

transcript sass saxpy.cu
show 'nvcc -arch=sm_90 -I snippets saxpy.cu -cubin'
show "cuobjdump -sass saxpy.cubin | grep -o '/\\*0...\\*/.*;' | sed 's/  */ /g; /BRA/,\$d'"

transcript fat_binary two_passes.cu
show 'nvcc -arch=sm_80 -I snippets two_passes.cu'
show 'cuobjdump --list-elf --list-ptx a.out'

transcript no_ptx two_passes.cu
show_failing 'nvcc -gencode arch=compute_80,code=sm_80 -I snippets two_passes.cu && ./a.out'

cmake -S two_files -B build >/dev/null
cmake --build build >/dev/null

transcript cmake two_files/{CMakeLists.txt,main.cu,collatz.cu}
show 'build/collatz'
show 'cuobjdump --list-elf build/collatz'

save
