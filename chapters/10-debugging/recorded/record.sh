#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
# collatz.cu and last_block.cu never end, and must not be added here.
source "$(dirname "$0")/../../../tools/record.sh"

# Shows a session of cuda-gdb on a program, with each further argument as if typed at its prompt.
debug() {
    local program=$1 line steps=()
    shift
    for line in "$@"; do steps+=(-ex "echo (cuda-gdb) $line\\n" -ex "$line"); done
    show_as "cuda-gdb -q ./$program" cuda-gdb -q -batch -ex 'set print thread-events off' \
        -ex 'set print inferior-events off' "${steps[@]}" "./$program"
}

run_under timeout 20
alone=(swapped_launch stray_ampersand fresh_total unset_sum short_mask blank_frame spread two_tiles false_witness)
cp ../09-memory-spaces/no_barrier.cu .
compile -arch=native -lineinfo "${alone[@]}" shallow_copy packed golden in_place no_barrier

for name in "${alone[@]}"; do
    transcript "$name" "$name.cu"
    show_failing "./$name"
done

transcript crashes shallow_copy.cu packed.cu golden.cu
for name in shallow_copy packed golden; do show_failing "./$name"; done

transcript in_place in_place.cu
for n in 32 1000000 1000000 1000000; do show_failing "./in_place $n"; done

transcript memcheck edge.cu
show 'nvcc -arch=native -lineinfo -I snippets edge.cu -o edge'
show './edge'
show_failing 'compute-sanitizer --show-backtrace no ./edge'

transcript initcheck fresh_total.cu
show_failing 'compute-sanitizer --tool initcheck --show-backtrace no --print-limit 1 ./fresh_total'

transcript racecheck ../09-memory-spaces/no_barrier.cu in_place.cu
show_failing 'compute-sanitizer --tool racecheck --print-limit 1 ./no_barrier'
show_failing 'compute-sanitizer --tool racecheck ./in_place 1000000'

transcript cuda_gdb darkroom.cu
show 'nvcc -arch=native -g -G -I snippets darkroom.cu -o darkroom'
debug darkroom 'break darkroom.cu:11' 'run' 'cuda block (3,0,0) thread (15,0,0)' 'print x' 'print (int)film[x]' \
    'cuda block (4,0,0)' 'print gridDim'

transcript ncu darkroom.cu
show_failing "$ncu --section LaunchStats ./darkroom"

save
