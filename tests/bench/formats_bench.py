#!/usr/bin/env python3
"""Times `warpglass-worker stats` beside `nsys stats` on large files, and checks that both print the same tables."""
import argparse
import csv
import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REPORTS = "cuda_api_sum,cuda_gpu_kern_sum,cuda_gpu_mem_time_sum"


@dataclass
class Timing:
    wall_s: float
    cpu_s: float
    peak_mb: float
    rows: list[list[str]]

    def __str__(self) -> str:
        return f"{self.wall_s:7.2f} s wall {self.cpu_s:7.2f} s CPU {self.peak_mb:6.0f} MB"


def run_once(command: list[str | Path]) -> Timing:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        wall_s = time.perf_counter() - start
        if status != 0:
            sys.exit(f"{command[0]} failed")
        output.seek(0)
        # Equal totals have no fixed order.
        rows = sorted(row for row in csv.reader(output) if row)
    return Timing(wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, rows)


def measure(command: list[str | Path], file: Path, runs: int) -> Timing:
    """The medians, with the file in the page cache."""
    with file.open("rb") as content:
        while content.read(1 << 20):
            pass
    timings = [run_once([*command, file]) for _ in range(runs)]
    medians = (statistics.median(getattr(t, name) for t in timings) for name in ("wall_s", "cpu_s", "peak_mb"))
    return Timing(*medians, timings[0].rows)


def made(path: Path, make: Callable[[Path], object]) -> Path:
    """A file is made once, and kept for the next time."""
    if not path.exists():
        draft = path.with_name("draft-" + path.name)
        make(draft)
        draft.rename(path)
    return path


def repeat_pytorch_trace(seed: Path, target: Path, size: float) -> None:
    """The seed's events again and again, each time 1,000 s later."""
    events = gzip.decompress(seed.read_bytes()).strip()[1:-1]
    with target.open("wb") as out:
        copy = 0
        while out.tell() < size:
            out.write(b",\n" if copy else b"[")
            out.write(events.replace(b'"ts": 1606911', b'"ts": %d' % (1606911 + copy)))
            copy += 1
        out.write(b"]")


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def bench_export(options: argparse.Namespace, events: str) -> bool:
    seed = options.traces / "nsys-sqlite" / f"{options.export}.sqlite"
    export = made(options.folder / f"{options.export}-{events}.sqlite",
                  lambda draft: subprocess.run([options.tools / "repeat-export", seed, draft, events], check=True))
    recording = export.with_suffix(".wglass")
    subprocess.run([options.program, "export", export, "-o", recording], check=True)

    nsys = measure([options.nsys, "stats", "-q", "-r", REPORTS, "-f", "csv"], export, options.runs)
    print(f"{float(events):,.0f} events\n  {'nsys, SQLite':22}{nsys}")
    all_met = True
    for label, file, target in (("Warpglass, SQLite", export, 0.5), ("Warpglass, .wglass", recording, 0.15)):
        ours = measure([options.program, "stats", "--report", REPORTS, "--format", "csv"], file, options.runs)
        ratio, same = ours.wall_s / nsys.wall_s, ours.rows == nsys.rows
        print(f"  {label:22}{ours}  {ratio:.3f}x ({ours.cpu_s / nsys.cpu_s:.3f}x of CPU), at most {target}x: "
              f"{verdict(ratio <= target)}; {file.stat().st_size / 1e6:.1f} MB file; "
              f"{'same tables' if same else 'TABLES DIFFER'}", flush=True)
        all_met &= ratio <= target and same
    return all_met


def bench_pytorch(options: argparse.Namespace) -> bool:
    seed = options.traces / "kineto" / "resnet-2021-array.json.gz"
    trace = made(options.folder / f"pytorch-{options.gigabytes:g}GB.json",
                 lambda draft: repeat_pytorch_trace(seed, draft, options.gigabytes * 1e9))
    size_mb = trace.stat().st_size / 1e6
    ours = measure([options.program, "stats", "--report", REPORTS, "--format", "csv"], trace, options.runs)
    fast, small = size_mb / ours.wall_s >= 200, ours.peak_mb < size_mb / 2
    print(f"PyTorch trace of {size_mb:,.0f} MB\n  {'Warpglass':22}{ours}  {size_mb / ours.wall_s:.0f} MB/s "
          f"({size_mb / ours.cpu_s:.0f} by CPU), at least 200: {verdict(fast)}; "
          f"{ours.peak_mb / size_mb:.2f} of its size, under 0.5: {verdict(small)}")
    return fast and small


def write_event_list(target: Path, size: float) -> None:
    """What `nsys stats --report cuda_gpu_trace --format csv` prints for a long run."""
    with target.open("w") as out:
        out.write("Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Reg/Trd,StcSMem (MB),DymSMem (MB),"
                  "Bytes (MB),Throughput (MB/s),SrcMemKd,DstMemKd,Device,Ctx,GreenCtx,Strm,Name\n")
        for i in range(int(size / 123.6)):
            out.write(f"{500_000_000 + i * 5000},{1000 + i % 3000},{i + 1},512,1,1,256,1,1,16,0.000,0.000,,,,,"
                      f'NVIDIA H100 (0),1,,7,"void demo::scale<float, (int){i % 7}>(T1 *, int)"\n')


def bench_csv(options: argparse.Namespace) -> bool:
    text = made(options.folder / "events-68MB.csv", lambda draft: write_event_list(draft, 68e6))
    size_mb = text.stat().st_size / 1e6
    ours = measure([options.program, "stats"], text, options.runs)
    fast, small = size_mb / ours.cpu_s >= 15, ours.peak_mb < 12 * size_mb
    print(f"CSV of {size_mb:,.0f} MB\n  {'Warpglass':22}{ours}  {size_mb / ours.cpu_s:.0f} MB/s by CPU, at least 15: "
          f"{verdict(fast)}; {ours.peak_mb / size_mb:.1f} times its size, under 12: {verdict(small)}")
    return fast and small


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench formats", description=__doc__)
    traces = os.environ.get("WARPGLASS_TRACES")
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "bin" / "warpglass-worker")
    parser.add_argument("--traces", type=Path, default=traces, required=not traces,
                        help="with nsys-sqlite/ and kineto/, beside tools/; by default WARPGLASS_TRACES")
    parser.add_argument("--folder", type=Path, default=ROOT / "build" / "formats-bench", help="keeps the large files")
    parser.add_argument("--export", default="cupy-nvtx-2025.3", help="the export that is repeated")
    parser.add_argument("--events", nargs="*", default=["1e6", "1e7"])
    parser.add_argument("--gigabytes", type=float, default=2, help="of the PyTorch trace; 0 leaves it out")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    options.tools = options.traces.parent / "tools"
    options.nsys = shutil.which("nsys", path=options.tools) or shutil.which("nsys")
    if not options.traces.is_dir() or not options.nsys:
        sys.exit("This needs nsys, and in WARPGLASS_TRACES the real files that it repeats.")
    options.folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([options.nsys, "--version"], check=True)

    met = [bench_export(options, events) for events in options.events]
    met.append(bench_csv(options))
    if options.gigabytes > 0:
        met.append(bench_pytorch(options))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
