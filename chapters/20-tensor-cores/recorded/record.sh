#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 -DHELLO_BENCH -lcublas gemm
cycles=sm__cycles_elapsed.avg,sm__pipe_tensor_cycles_active.avg

transcript cycles gemm.cu
show "$ncu -k regex:'spread|nvjet' --metrics $cycles ./gemm --profile | grep -oE 'gemm_\\w+|nvjet_\\w+|sm__.*'"

save
