"""Solves a start from nothing on this machine: `cluster.py SPOTS [WORKERS,…] [JOB_SIZE]`."""

import sys

from sprouts import cluster

spots, counts, job_size = [*sys.argv[1:], *["30", "1,2", "4000"][len(sys.argv) - 1 :]]
for workers in map(int, counts.split(",")):
    solution = cluster.solve(int(spots), book=False, workers=workers, job_size=int(job_size), progress=False)
    seconds, traffic = solution.seconds, solution.traffic
    print(f"{workers} workers: {seconds:.1f} s, {solution.expansions} expansions, {traffic.solved} solved")
    busy = 1000 * traffic.busy_seconds / traffic.jobs
    print(f"  {traffic.jobs / seconds:.1f} jobs a second, each {busy:.2f} ms of the coordinator's time")
    into, out = traffic.bytes_in / traffic.solved, traffic.bytes_out / traffic.solved
    print(f"  {into:.0f} bytes in and {out:.0f} out for each solved value", flush=True)
