#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -gencode=arch=compute_90a,code=sm_90a -O3 -DHELLO_BENCH -lcublas matmul
busy=sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed
clock=sm__cycles_elapsed.avg.per_second

transcript busy matmul.cu
show "$ncu -k regex:'matmul_|nvjet' --metrics $busy,$clock,lts__t_bytes.sum ./matmul --profile | grep -oE 'matmul_\\w+(<.*>)?|nvjet_\\w+|(sm|lts)__.*'"

save
