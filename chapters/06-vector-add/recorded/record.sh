#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

transcript missing_guard missing_guard.cu
show 'nvcc -arch=native -I snippets missing_guard.cu -o missing_guard'
show './missing_guard'

save
