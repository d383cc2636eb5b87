#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 lost_counts ladder
atomics=smsp__inst_executed_op_shared_atom.sum,l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom.sum

transcript lost_counts lost_counts.cu
show_failing 'for i in 1 2 3; do ./lost_counts; done'

transcript banks ladder.cu
show "$ncu -k regex:'wide|lanes' --metrics $atomics ./ladder --profile | grep -E 'Context|__'"

transcript sass ladder.cu
show "cuobjdump -sass -fun _Z13count_privatePKhmPj ladder | grep -oE '(ATOM|RED)[^;]*'"

save
