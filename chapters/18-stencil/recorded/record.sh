#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 ladder
dram=dram__bytes_read.sum,dram__bytes_write.sum

transcript traffic ladder.cu
show "$ncu -k regex:step_ --metrics $dram,smsp__inst_executed.sum ./ladder --profile | grep -oE 'step_\\w+|\\w+__.*'"

save
