#!/usr/bin/env python3
"""Counts how often `diff --fail-above` fails identical runs, and how often it catches a doubling.

Each pair is two real runs of one command. A doubling is the later run with its samples doubled: those of every point,
or of one point at a time. WARPGLASS names the program to use, which may be warpglass-worker. By default scripts/run
builds one.
"""

import argparse
import contextlib
import json
import struct
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from warpglass_program import WARPGLASS, call, run

USUAL_RUN = "matmul --variant sequential,openmp,pthreads --set n=64,128,256 --budget 0.2"
LIMITS_PERCENT = (5, 25)

# As docs/recordings.md specifies them.
PREAMBLE_BYTES = 12
POINT_RESULT, POINT_ROUND = 2, 20

Piece = tuple[str | None, bytes, bytes]


@contextlib.contextmanager
def busy_loops(count: int) -> Iterator[None]:
    loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def zstd(data: bytes, *options: str) -> bytes:
    return subprocess.run(["zstd", "-c", *options], input=data, capture_output=True, check=True).stdout


def frame(kind: int, payload: bytes) -> bytes:
    head = struct.pack("<IH", len(payload), kind)
    return head + struct.pack("<H", zlib.crc32(head) & 0xFFFF) + payload + struct.pack("<I", zlib.crc32(payload))


def with_doubles(recording: Path) -> Iterator[Piece]:
    """Each piece of the file: the name of the point whose samples it has, its bytes, and those with them doubled."""
    data = recording.read_bytes()
    yield None, data[:PREAMBLE_BYTES], data[:PREAMBLE_BYTES]
    at = PREAMBLE_BYTES
    while at < len(data):
        length, kind = struct.unpack_from("<IH", data, at)
        whole = data[at : at + 8 + length + 4]
        at += len(whole)
        message = json.loads(zstd(whole[8:-4], "-d")) if kind in (POINT_RESULT, POINT_ROUND) else {}
        samples = message.get("measurement", message).get("samplesNs")
        if not samples:
            yield None, whole, whole
            continue
        samples[:] = [2 * ns for ns in samples]
        text = json.dumps(message).encode()
        point = message["point"]
        name = " ".join([point["variant"], *(f"{key}={value}" for key, value in point["settings"].items())])
        yield name, whole, frame(kind, zstd(text, f"--stream-size={len(text)}"))


def fails(before: Path, after: Path, percent: int) -> bool:
    return run(WARPGLASS, "diff", before, after, "--fail-above", percent, statuses=(0, 1)).returncode == 1


def catches(before: Path, pieces: list[Piece], names: list[str], scratch: Path) -> bool:
    """Whether the gate fails, and one of the doubled points is why."""
    scratch.write_bytes(b"".join(doubled if name in names else whole for name, whole, doubled in pieces))
    done = run(WARPGLASS, "diff", before, scratch, "--fail-above", max(LIMITS_PERCENT), "--format", "json",
               statuses=(0, 1))
    slower = [row for row in json.loads(done.stdout) if row["verdict"] == "slower"]
    words = [{row["variant"], *(f"{key}={value}" for key, value in row.items())} for row in slower]
    return done.returncode == 1 and any(set(name.split()) <= row for name in names for row in words)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pairs", type=int, default=20)
    parser.add_argument("--load", type=int, nargs=2, default=(2, 2), metavar=("BEFORE", "AFTER"),
                        help="busy loops beside the earlier and the later run (default: 2 2)")
    parser.add_argument("--run", default=USUAL_RUN, help="what follows `warpglass run` (default: %(default)s)")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the recordings here, and use those that are")
    options = parser.parse_args()

    alarms: Counter[int] = Counter()
    caught: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for pair in range(options.pairs):
            before, after = (folder / f"{pair:02}-{side}.wglass" for side in ("before", "after"))
            for path, load in zip((before, after), options.load):
                if not path.exists():
                    with busy_loops(load):
                        call("run", *options.run.split(), "-o", path, statuses=(0, 1))
            for percent in LIMITS_PERCENT:
                alarms[percent] += fails(before, after, percent)
            pieces = list(with_doubles(after))
            points = sorted({name for name, _, _ in pieces if name})
            for title, names in [("every point", points), *((name, [name]) for name in points)]:
                caught[title] += catches(before, pieces, names, Path(scratch) / "doubled.wglass")

    for percent in LIMITS_PERCENT:
        print(f"{alarms[percent]:3} of {options.pairs} identical pairs fail at {percent}%")
    for title, count in caught.items():
        print(f"{count:3} of {options.pairs} doublings are caught: {title}")
    return 1 if 20 * max(alarms.values()) > options.pairs else 0


if __name__ == "__main__":
    sys.exit(main())
