#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

transcript resource_usage registers_and_local.cu
show 'nvcc -arch=sm_90 -I snippets -c registers_and_local.cu --resource-usage'

transcript no_barrier no_barrier.cu
show 'nvcc -arch=native -I snippets no_barrier.cu -o no_barrier'
show_failing './no_barrier'

save
