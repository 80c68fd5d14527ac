#!/usr/bin/env python3
"""Plants one fault at a time in a loop, and holds the first finding to what fixing it saves. Needs nvcc and PyTorch.

    scripts/bench findings [FAULT...]    by default all
"""

import sys
import tempfile
from pathlib import Path

from warpglass_program import call, report, run

HERE = Path(__file__).resolve().parent
TOLERANCE = 0.3

# The rule that must come first for each fault. A loop with none must have no finding.
CUDA_FAULTS = {"none": None, "wait": "blocking-calls", "pageable": "pageable-copies", "small-copies": "small-copies",
               "allocation": "allocation-in-loop", "small-grid": "small-grids"}
PYTORCH_FAULTS = {"none": None, "loader": "idle-gaps", "synchronize": "blocking-calls",
                  "empty-cache": "allocation-in-loop"}


def saved_ns(command: list[str]) -> int:
    slow, fixed = map(int, run(*command, "both").stdout.split())
    return slow - fixed


def holds(program: str, command: list[str], rule: str | None, recording: Path) -> bool:
    """Prints a row. The saving is measured with tracing off."""
    call("profile", "-o", recording, "--", *command)
    first = next(iter(report(recording, "findings")), {})
    promised = first.get("per_step_ns") or 0
    saved = saved_ns(command) if rule else 0
    right = first.get("rule") == rule and abs(promised - saved) <= TOLERANCE * saved
    print(f"| {program} | {command[-1]} | {first.get('rule', 'none')} | {first.get('place', '')} | {promised / 1e6:.3g} ms "
          f"| {saved / 1e6:.3g} ms{'' if right else ' (missed)'} |", flush=True)
    return right


def main() -> int:
    print("| Loop | Fault | First finding | Place | Promised per step | Saved |\n|---|---|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        compiled = Path(folder, "planted_faults")
        run("nvcc", "-std=c++20", "-O2", "-arch=native", "-o", compiled, HERE / "planted_faults.cu")
        loops = [("C++", [str(compiled)], CUDA_FAULTS),
                 ("PyTorch", [sys.executable, str(HERE / "planted_faults.py")], PYTORCH_FAULTS)]
        results = [holds(program, [*command, fault], rule, Path(folder, f"{program}-{fault}.wglass"))
                   for program, command, faults in loops for fault, rule in faults.items()
                   if fault in sys.argv[1:] or not sys.argv[1:]]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
