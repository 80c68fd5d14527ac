#!/usr/bin/env python3
"""Times each command on a run of 2,000 points and one of 20,000, and fails if one grows much faster than the points."""
import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SIZES = (2_000, 20_000)
MOST_GROWTH = 1.6  # beyond that of the points; sorting and a cache that overflows cost a little


def sweep(shape: str, points: int) -> list[str]:
    """A grid of two parameters, or the longest axis that there can be."""
    across = 100 if shape == "grid" else points // 2
    return ["--set", f"points=10..{9 + across}", "--set", f"x-offset=1..{points // across}"]


def commands(shape: str, points: int) -> dict[str, list[str]]:
    run = f"{shape}-{points}.wglass"
    chosen = sweep(shape, points)
    found = {
        "run": ["run", "regression", "--variant", "cpu", *chosen, "--samples", "3", "--budget", "0.01", "-o", run],
        "stats": ["stats", run],
        "stats --set": ["stats", run, *chosen, "--format", "csv"],
        "stats, reports": ["stats", run, "--report", "samples,cuda_api_sum,nvtx_sum,findings,explanation,roofline"],
        "diff": ["diff", run, run],
        "window": ["export", run, "--view", "window", "-o", "out/window.png"],
    }
    for extension in ("csv", "md", "wglass", "json", "sqlite", "png", "pdf", "html"):
        found[f"export .{extension}"] = ["export", run, "-o", f"out/run.{extension}"]
    found["export folder"] = ["export", run, "--size", "400x300", "-o", "out/all"]
    return found


def measure(command: list[str | Path], folder: Path) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and the peak in MB."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    (folder / "out").mkdir()
    own = {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, env=os.environ | own, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        wall_s = time.perf_counter() - start
        if status != 0:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed: {errors.read()[-500:]}")
    return wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/warpglass")
    parser.add_argument("--shape", choices=("grid", "line"), default="grid", help="100 values along x, or up to 10,000")
    parser.add_argument("--points", type=int, nargs=2, default=SIZES, metavar=("FEW", "MANY"), help="multiples of 100")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these rows alone, by any part of their names")
    parser.add_argument("--with-folder", action="store_true", help="also the export of a folder: 3 pictures a point")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the recordings there for the next time")
    arguments = parser.parse_args()
    few, many = arguments.points

    too_slow = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        print(f"{'':16}{few:>21,} points{many:>21,} points   CPU grows")
        for name in commands(arguments.shape, few):
            pair = [commands(arguments.shape, points)[name] for points in (few, many)]
            wanted = any(part in name for part in arguments.only or [name])
            needed = name == "run" and not all((folder / command[-1]).exists() for command in pair)
            if not (wanted or needed) or (name == "export folder" and not arguments.with_folder):
                continue
            costs = [measure([arguments.program.resolve(), *command], folder) for command in pair]
            growth = costs[1][1] / costs[0][1]
            cells = "".join(f"{wall:8.2f} s{cpu:7.2f} CPU{peak:4.0f} MB" for wall, cpu, peak in costs)
            print(f"{name:16}{cells}{growth:11.1f}×", flush=True)
            if growth > MOST_GROWTH * many / few:
                too_slow.append(name)
    if too_slow:
        print("Grows faster than the points:", ", ".join(too_slow))
    return 1 if too_slow else 0


if __name__ == "__main__":
    sys.exit(main())
