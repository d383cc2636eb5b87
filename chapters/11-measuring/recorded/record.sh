#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 stopwatch

transcript peak stopwatch.cu
show './stopwatch'

transcript add stopwatch.cu
show "$ncu -k add --section SpeedOfLight ./stopwatch --profile"

transcript churn stopwatch.cu
show "$ncu -k churn --section SpeedOfLight ./stopwatch --profile"

transcript occupancy stopwatch.cu
show "$ncu -k add --section Occupancy ./stopwatch --profile"

save
