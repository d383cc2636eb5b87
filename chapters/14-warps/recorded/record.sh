#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

# Profiles some of the kernels, and keeps the lines that match a pattern.
profile() {
    show "$ncu -k $1 \\
    --metrics $2 \\
    ./warps --profile | grep -oE '$3'"
}

compile -O3 -arch=native warps
compile -arch=native -lineinfo lockstep

transcript active_lanes warps.cu
profile run_jobs smsp__thread_inst_executed_per_inst_executed.ratio 'smsp__.*'

transcript sorts warps.cu
profile regex:sort_by smsp__inst_executed.sum,l1tex__data_pipe_lsu_wavefronts.sum 'sort_by[^(]*|[a-z0-9]+__.*'

transcript lockstep lockstep.cu
show './lockstep'

save
