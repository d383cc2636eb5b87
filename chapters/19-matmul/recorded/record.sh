#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 -DHELLO_BENCH -lcublas matmul
turns=smsp__inst_executed.sum,smsp__issue_active.avg.pct_of_peak_sustained_active

transcript turns matmul.cu
show "$ncu -k regex:'buffered|tall|gemm' --metrics $turns ./matmul --profile | grep -oE 'matmul_\\w+<[^>]*>|\\w+gemm\\w+x8|smsp__.*'"

save
