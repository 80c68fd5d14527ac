#!/usr/bin/env python3
"""Holds the hand-written kernels to their targets. Every figure comes from Warpglass's own checked runs.

WARPGLASS names the program to use, which may be warpglass-worker. By default scripts/run builds one.
"""

import argparse
import re
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any, NamedTuple

from warpglass_program import Failure, call, report

SIZES = (256, 384, 512, 777, 1024, 2000, 2048, 3333, 4096, 8192)
PERCENT = "{:.1%}"
PARTS = ("matmul", "regression", "inversion")

Goals = tuple[float, float]  # the figure that must be reached, and the one aimed for
Point = dict[str, Any]
Inversions = dict[tuple[str, int, str], Point]


class Row(NamedTuple):
    variant: str
    work: str
    figure: float
    goals: Goals | None = None  # None where the figure is only reported
    form: str = "{:.2f}×"
    less_is_better: bool = False


class Runs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.started = time.monotonic()
        self.by_size: dict[str, dict[int, float]] = {}  # the figures behind a worst case or a mean

    def measure(self, name: str, experiment: str, variants: str, **values: str) -> list[Point]:
        """The results of one run, each with the bandwidth of a copy in that run. All have passed their checks."""
        print(f"{time.monotonic() - self.started:4.0f} s  {name}", file=sys.stderr, flush=True)
        recording = self.folder / f"{name}.wglass"
        settings = [word for key, value in values.items() for word in ("--set", f"{key}={value}")]
        # A copy of a large batch takes a second, and a longer budget would go on timing more of them.
        budget = 0.04 if experiment == "inversion" else 0.5
        call("run", experiment, "--variant", variants, *settings, "--budget", budget, "--no-trace",
             "-o", recording, statuses=(0, 1))
        points = report(recording, "results")
        for point in points:
            if point["status"] != "ok":
                raise Failure(f"In {name}, {point['variant']} is {point['status']}: {point['reason']}")
        roofline = report(recording, "roofline")
        if not roofline:
            raise Failure(f"In {name}, the bandwidth of a copy could not be measured")
        return [point | {"copy": roofline[0]["ceiling_bytes_per_second"]} for point in points]

    def invert(self, name: str, variants: str, batches: dict[str, str], **values: str) -> Inversions:
        """Inversion's results by variant, size and precision. `batches` gives the batch for each range of sizes."""
        return {(point["variant"], point["n"], point["precision"]): point
                for sizes, batch in batches.items()
                for point in self.measure(f"{name}-{sizes}", "inversion", variants, n=sizes, batch=batch, **values)}


def mean_speedups(points: Inversions, variant: str, goals: Goals) -> list[Row]:
    def from_size(first: int) -> float:
        return mean(points[variant, n, "float"]["speedup"] for n in range(first, 33))

    return [Row(f"inversion {variant}", "mean speed-up over cublas, n = 3..32", from_size(3), goals),
            Row("", "the same, n = 1..32", from_size(1))]


def over_memory_limit(point: Point) -> float:
    moved = 2 * point["batch"] * point["n"] ** 2 * 4
    return point["median_ns"] / 1e9 / (moved / point["copy"])


def inversion_rows(runs: Runs, full: bool) -> list[Row]:
    batches = {"1..32": "1M"} if full else {"1..12": "1M", "13..32": "200k"}
    general = runs.invert("general", "register,cublas", batches, matrices="general")
    both = runs.invert("both-precisions", "register,cublas,cublas-matinv", {"2..8": "1M", "9..32": "50k"},
                       matrices="general", precision="float,double")
    dominant = runs.invert("dominant", "parallel-pivot,templated,cublas", batches, matrices="dominant")

    by_size = {n: over_memory_limit(general["register", n, "float"]) for n in range(4, 33)}
    runs.by_size["register, over the memory limit"] = by_size
    over, at = max((figure, n) for n, figure in by_size.items())
    lead, size, precision = min(
        (min(both[path, n, kind]["median_ns"] for path in ("cublas", "cublas-matinv")) / point["median_ns"], n, kind)
        for (variant, n, kind), point in both.items() if variant == "register")
    return [*mean_speedups(general, "register", (10, 14)),
            Row("", f"time over the memory limit, worst of n = 4..32 (at {at})", over, (1.3, 1.15),
                less_is_better=True),
            Row("", f"over the faster cuBLAS path, worst of n = 2..32 (at {size}, {precision})", lead, (1, 2)),
            *mean_speedups(dominant, "parallel-pivot", (2, 3.3)),
            *mean_speedups(dominant, "templated", (3, 5.5))]


def regression_rows(runs: Runs) -> list[Row]:
    points = runs.measure("regression", "regression", "fused,cublas", points="2^28")
    fused = next(point for point in points if point["variant"] == "fused")
    return [Row("regression fused", "share of copy bandwidth, 2^28 points", fused["throughput"] / fused["copy"],
                (0.95, 1), PERCENT),
            Row("", "speed-up over cublas", fused["speedup"])]


def matmul_rows(runs: Runs) -> list[Row]:
    times: dict[tuple[str, str, int], float] = {}

    def shares(ours: str, theirs: str, run: str, sizes: Sequence[int] = SIZES) -> dict[int, float]:
        return {n: times[theirs, run, n] / times[ours, run, n] for n in sizes}

    def at_every_size(variant: str, work: str, theirs: str, run: str, worst_goals: Goals, mean_goals: Goals) -> list[Row]:
        share = shares(variant, theirs, run)
        runs.by_size[f"{variant}, {work}"] = share
        worst = min(share, key=share.__getitem__)
        return [Row(f"matmul {variant}", f"{work}, share of {theirs}, worst size (at {worst})", share[worst],
                    worst_goals, PERCENT),
                Row("", "the same, geometric mean", geometric_mean(share.values()), mean_goals, PERCENT)]

    for name, variants, precision, sizes in (("float", "tuned,cublas,tensor,cublas-tf32", "float", SIZES),
                                             ("mma", "tensor-mma,cublas-tf32", "float", [4096]),
                                             ("double", "tensor,cublas", "double", SIZES),
                                             ("bfloat16", "tensor,cublas", "bfloat16", [4096, 8192])):
        points = runs.measure(f"matmul-{name}", "matmul", variants, n=",".join(map(str, sizes)), precision=precision)
        times |= {(point["variant"], name, point["n"]): point["median_ns"] for point in points}

    return [*at_every_size("tuned", "FP32", "cublas", "float", (0.75, 0.9), (0.92, 1.05)),
            *at_every_size("tensor", "TF32", "cublas-tf32", "float", (0.7, 0.9), (0.9, 1)),
            *at_every_size("tensor", "double", "cublas", "double", (0.7, 0.9), (0.85, 1)),
            *(Row("matmul tensor", f"bfloat16, share of cublas, n = {n}", share, (0.9, 1.05), PERCENT)
              for n, share in shares("tensor", "cublas", "bfloat16", [4096, 8192]).items()),
            Row("matmul tensor-mma", "TF32, share of cublas-tf32, n = 4096",
                shares("tensor-mma", "cublas-tf32", "mma", [4096])[4096], (0.45, 0.6), PERCENT)]


def goals_reached(row: Row) -> int:
    return sum(row.figure <= goal if row.less_is_better else row.figure >= goal for goal in row.goals or ())


def print_table(rows: list[Row]) -> None:
    lines: list[tuple[str, ...]] = [("Variant", "Work", "Must reach", "Aim for", "Measured", "Reached")]
    for row in rows:
        goals = [row.form.format(goal) for goal in row.goals] if row.goals else ["", ""]
        reached = ("neither", "the must", "the aim")[goals_reached(row)] if row.goals else ""
        lines.append((row.variant, row.work, *goals, row.form.format(row.figure), reached))
    widths = [max(map(len, column)) for column in zip(*lines)]
    for line in lines:
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(line, "<<>>><", widths)).rstrip())


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench kernels", description=__doc__,
                                     epilog="The status is 1 if a figure that must be reached is not.")
    parser.add_argument("--full", action="store_true", help="take a million matrices at every size, which needs 13 GB")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the recordings there")
    parser.add_argument("--only", choices=PARTS, action="append", help="measure just this experiment")
    arguments = parser.parse_args()

    gpu = re.search(r"^ +GPU 0 +ok +(.*)", call("doctor", statuses=(0, 1)), re.MULTILINE)
    if not gpu:
        raise Failure("There is no GPU to measure. 'warpglass doctor' says why.")
    with tempfile.TemporaryDirectory() as scratch:
        runs = Runs(arguments.keep or Path(scratch))
        runs.folder.mkdir(parents=True, exist_ok=True)
        parts: dict[str, Callable[[Runs], list[Row]]] = {
            "matmul": matmul_rows, "regression": regression_rows,
            "inversion": lambda runs: inversion_rows(runs, arguments.full)}
        chosen = arguments.only or PARTS
        rows = [row for part in chosen for row in parts[part](runs)]

    print(f"{gpu[1]}. The targets are an H100's.\n")
    print_table(rows)
    for name, figures in runs.by_size.items():
        cells = "  ".join(f"{n}:{figure:.2f}" for n, figure in figures.items())
        print(f"\n{name}, by n:\n{textwrap.fill(cells, 120)}")
    if "inversion" in chosen:
        print("\nBatches are of 1M" + ("" if arguments.full else ", or 200k from n = 13 on") +
              ". Against both cuBLAS paths they are of 50k from n = 9 on.")
    return int(any(row.goals and goals_reached(row) == 0 for row in rows))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        print(failure, file=sys.stderr)
        sys.exit(2)
