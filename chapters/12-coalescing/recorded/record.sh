#!/usr/bin/env bash
# Records this chapter's transcripts. Run it on a machine with a GPU.
source "$(dirname "$0")/../../../tools/record.sh"

compile -arch=native -O3 sectors ladder
loads=l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum,l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
dram=dram__bytes_read.sum,dram__bytes_write.sum

transcript sectors sectors.cu
show "$ncu --metrics $loads ./sectors | grep -E 'Context|l1tex'"

transcript dram ladder.cu
show "$ncu -k add_every --metrics $dram ./ladder --profile | grep -E 'Context|dram'"

transcript runs ladder.cu
show "$ncu -k add_runs --metrics $dram,lts__t_sectors_op_read.sum,lts__t_sectors_op_write.sum ./ladder --profile | grep -E 'Context|__'"

save
