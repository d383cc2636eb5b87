#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

transcript check_macro check_macro.cu
show 'nvcc check_macro.cu -o check_macro'
show './check_macro; echo "exit status $?"'

transcript who_waits who_waits.cu
show 'nvcc who_waits.cu -o who_waits'
show './who_waits 100000000'

transcript launch_blocking late_error.cu
show 'nvcc late_error.cu -o late_error'
show_failing 'CUDA_LAUNCH_BLOCKING=1 ./late_error | head -n 3'

save
