#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native hello_threads

transcript order hello_threads.cu
for _ in 1 2 3; do show "./hello_threads | grep -o '[0-9]*' | xargs -n 16"; done

transcript first_lines hello_threads.cu
show './hello_threads | head -n 20'

save
