#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

nvcc -arch=native -O3 -I snippets ladder.cu attention.cu -o ladder

transcript traffic ladder.cu attention.cu
show "$ncu --metrics gpu__time_duration.sum,dram__bytes.sum ./ladder --profile | grep -oE 'product|softmax_rows|attend_\\w+(<.>)?|(gpu|dram)__.*'"

save
