#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

transcript contest contest.cu
show 'nvidia-smi --query-gpu=name --format=csv,noheader'
show 'nvcc -O2 -arch=native contest.cu -o contest'
show './contest 100000'

save
