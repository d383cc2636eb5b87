#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 ladder
metrics=smsp__inst_executed.sum,dram__throughput.avg.pct_of_peak_sustained_elapsed

transcript ones ladder.cu
show './ladder --ones'

transcript repeat ladder.cu
show './ladder --repeat'

# Only the first launch of each kernel: later passes are tiny.
transcript work ladder.cu
show "$ncu --kernel-id ::regex:'neighbours|halves|shuffles|loop|single':1 --metrics $metrics ./ladder --profile | grep -E 'Context|__'"

save
