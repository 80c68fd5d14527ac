"""Runs clang-tidy on every .cpp file of the build, and remembers which passed.

A file is checked again only when its command, the configuration, clang-tidy, or the file or anything that it includes
has changed. Run it from the project's root, with the files or folders to check, or none for all.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path.cwd()
BUILD = ROOT / "build"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "warpglass" / "tidy"
# Warnings are left to the build's own compiler, whose flags these commands hold.
TIDY = [os.environ.get("CLANG_TIDY", "clang-tidy-19"), "-p", "build", "--quiet", "--extra-arg=-w"]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def checks() -> str:
    """Those of version 19, so that a later clang-tidy gives the same verdict."""
    return ",".join(["--checks=-*", *output_of("clang-tidy-19", "--list-checks").split()[2:]])


def inputs_by_source() -> dict[Path, list[Path]]:
    """What the compiler read for each source file, as Ninja recorded it. The source itself comes first."""
    inputs = {}
    for block in output_of("ninja", "-C", "build", "-t", "deps").strip().split("\n\n"):
        files = [Path(os.path.normpath(BUILD / line.strip())) for line in block.splitlines()[1:]]
        if files:
            inputs[files[0]] = files
    return inputs


@functools.cache
def digest_of(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def passes(source: Path, command: str, inputs: list[Path] | None) -> bool:
    # With the root left out, another checkout of the same code finds the same marks.
    key = hashlib.sha256(command.replace(str(ROOT), "").encode())
    for file in [ROOT / ".clang-tidy", *(inputs or [])]:
        key.update(digest_of(file))
    mark = PASSED / key.hexdigest()
    if mark.exists():
        return True

    result = subprocess.run([*TIDY, checks(), str(source)], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    elif inputs:
        mark.touch()
    return result.returncode == 0


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    version = output_of(TIDY[0], "--version")
    inputs = inputs_by_source()
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    sources = [source for source in commands if source.suffix == ".cpp" and BUILD not in source.parents]
    wanted = [ROOT / path for path in sys.argv[1:]] or [ROOT]
    sources = [source for source in sources if any(source.is_relative_to(path) for path in wanted)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda source: passes(source, version + commands[source], inputs.get(source)), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
