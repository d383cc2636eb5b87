"""On a GPU, prints Nsight Compute's figures for patterns.cu:  python record.py > GPU.csv"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

METRICS = {
    "global_load_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum",
    "global_load_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "global_store_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum",
    "global_store_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "shared_load_conflicts": "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum",
    "shared_store_conflicts": "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum",
    "shared_load_passes": "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
    "shared_store_passes": "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
    "shared_conflicts": "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum",
}
GROUPS = ["16", "8", "ldmatrix", "4", "2", "1"]

with tempfile.TemporaryDirectory() as folder:
    program, log = Path(folder, "patterns"), Path(folder, "log.csv")
    subprocess.run(["nvcc", "-arch=native", Path(__file__).with_name("patterns.cu"), "-o", program], check=True)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["pattern", *METRICS])
    profiler = ["ncu", "--clock-control=none", "--cache-control=none", "--csv", "--page=raw", "--print-units=base"]
    for group in sys.argv[1:] or GROUPS:
        command = [*profiler, "--metrics", ",".join(METRICS.values()), "--log-file", str(log), str(program), group]
        names = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        rows = csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"'))
        for name, row in zip(names, [row for row in rows if row["ID"]], strict=True):
            table.writerow([name, *(row[metric] for metric in METRICS.values())])
        sys.stdout.flush()
