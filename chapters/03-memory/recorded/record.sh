#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

transcript host_pointer host_pointer.cu
show 'nvcc host_pointer.cu -o host_pointer'
show './host_pointer'

transcript device_pointer device_pointer.cu
show 'nvcc device_pointer.cu -o device_pointer'
show './device_pointer; echo "exit status $?"'

save
