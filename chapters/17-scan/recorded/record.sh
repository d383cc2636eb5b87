#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 ladder
dram=dram__bytes_read.sum,dram__bytes_write.sum

transcript traffic ladder.cu
show "$ncu -k regex:'_large|_once' --metrics $dram ./ladder --profile | grep -oE '\\w+_(large|once)(<.>)?|dram.*'"

save
