#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

# Profiles some of the kernels, and keeps their names and figures.
profile() {
    show "$ncu -k '$1' \\
    --metrics $2 \\
    ./transpose --profile | grep -oE 'transpose_[^(]*|[a-z0-9]+__.*'"
}

compile -O3 -arch=native transpose

transcript sectors transpose.cu
profile 'regex:scatter|gather' lts__t_sectors_op_read.sum,lts__t_sectors_op_write.sum

transcript conflicts transpose.cu
profile 'regex:tiled|swizzled' l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum

transcript dram transpose.cu
profile 'regex:tiled|batched' dram__throughput.avg.pct_of_peak_sustained_elapsed

save
