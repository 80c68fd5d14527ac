#!/usr/bin/env python3
"""Holds `profile` against ncu, nsys and PyTorch's own figures. Needs those, nvcc, and a GPU that nothing else is using.

    scripts/bench program [counters] [cost]    by default both; NSYS names nsys if it is not on PATH
"""

import csv
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from warpglass_program import WARPGLASS, call, report, run

HERE = Path(__file__).resolve().parent
TRAINING = [sys.executable, HERE / "small_transformer.py"]
TOLERANCE = 0.05
METRICS = {
    "replayed_total_ns": "gpu__time_duration.sum",
    "achieved_occupancy_percent": "sm__warps_active.avg.pct_of_peak_sustained_active",
    "compute_percent": "sm__throughput.avg.pct_of_peak_sustained_elapsed",
    "memory_percent": "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed",
    "dram_bytes": "dram__bytes.sum",
    "load_sectors_per_request": "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio",
    "store_sectors_per_request": "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_st.ratio",
    "shared_wavefronts": "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum",
    "registers_per_thread": "launch__registers_per_thread",
    "theoretical_occupancy_percent": "sm__maximum_warps_per_active_cycle_pct",
}
MODEL = """
import torch
torch.manual_seed(0)
model = torch.nn.Sequential(torch.nn.Linear(4096, 4096), torch.nn.GELU(), torch.nn.LayerNorm(4096), torch.nn.Softmax(1)).cuda()
print(model(torch.randn(16384, 4096, device="cuda")).double().square().sum().item())
"""


def counters_agree(name: str, command: list[object], kernels: list[str], folder: Path) -> bool:
    """Compares the first launch of each kernel whose name has one of the words."""
    recording, log, pattern = folder / f"{name}.wglass", folder / f"{name}.csv", "|".join(kernels)
    ours = call("profile", "--counters", "--kernel", pattern, "--count", 1, "-o", recording, "--", *command)
    theirs = run("ncu", "--csv", "--print-units", "base", "--log-file", log, "--clock-control", "none",
                 "--cache-control", "none", "--kernel-name-base", "demangled", "-k", f"regex:{pattern}",
                 "--metrics", ",".join(METRICS.values()), *command).stdout
    their_rows = list(csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"')))
    our_rows = report(recording, "occupancy") + report(recording, "counters")
    worst = 0.0
    for kernel in kernels:
        mine = {column: value for row in our_rows if kernel in row["kernel"] for column, value in row.items()}
        other = {row["Metric Name"]: float(row["Metric Value"].replace(",", ""))
                 for row in reversed(their_rows) if kernel in row["Kernel Name"]}
        changes = {column: abs(mine[column] - other[metric]) / max(other[metric], 1e-9) for column, metric in METRICS.items()}
        column = max(changes, key=changes.__getitem__)
        worst = max(worst, changes[column])
        print(f"{name:8} {kernel:20} differs most in {column}: {mine[column]:.4g} against {other[METRICS[column]]:.4g}, "
              f"or {changes[column]:.1%}", flush=True)
    print(f"{name:8} prints {'the same' if ours == theirs else 'something else'} under both")
    return worst <= TOLERANCE and ours == theirs


def counters(folder: Path) -> bool:
    subject = folder / "subject"
    run("nvcc", "-O2", "-arch=native", "-o", subject, *HERE.parent.glob("app/worker/profile/depth_*.cu"))
    return all([counters_agree("C++", [subject, "replayed"], ["addTwice", "scatter", "fill"], folder),
                counters_agree("PyTorch", [sys.executable, "-c", MODEL], ["gemm", "Gelu", "layer_norm", "SoftMax"], folder)])


def cost(folder: Path) -> bool:
    recording = folder / "training.wglass"
    tools = {"untraced": [],
             "Warpglass": [WARPGLASS, "profile", "-o", recording, "--"],
             "Warpglass, before its delay": [WARPGLASS, "profile", "--delay", 1000, "-o", folder / "before.wglass", "--"],
             "Warpglass, after its duration": [WARPGLASS, "profile", "--duration", 1, "-o", folder / "after.wglass", "--"],
             "nsys": [os.environ.get("NSYS", "nsys"), "profile", "-t", "cuda,nvtx", "-s", "none", "-o", folder / "nsys"]}
    figures: dict[str, dict[str, Any]] = {}
    for tool, words in tools.items():
        printed = run(*words, *TRAINING, 90).stdout
        figures[tool] = json.loads(next(line for line in printed.splitlines() if line.startswith("{")))
        step_ms = figures[tool]["step_ms"]
        print(f"{tool:30} {step_ms:6.2f} ms per step {step_ms / figures['untraced']['step_ms'] - 1:+6.1%}", flush=True)
    at_peak = [row for row in report(recording, "memory_at_peak") if row["memory"] == "device"]
    # cuBLAS allocates for itself too, which PyTorch does not count.
    peak = sum(row["bytes"] for row in at_peak if row["bytes_each"] in figures["Warpglass"]["segment_sizes"])
    reserved = figures["Warpglass"]["reserved_bytes"]
    print(f"At the peak, PyTorch has {peak:,} bytes of GPU memory, and it counts {reserved:,}")
    return figures["Warpglass"]["step_ms"] <= figures["nsys"]["step_ms"] and abs(peak - reserved) <= TOLERANCE * reserved


def main() -> int:
    parts = {"counters": counters, "cost": cost}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        return 0 if all([parts[name](Path(folder)) for name in sys.argv[1:] or parts]) else 1


if __name__ == "__main__":
    sys.exit(main())
