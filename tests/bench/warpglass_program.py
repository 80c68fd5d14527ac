"""Calls the Warpglass that WARPGLASS names. By default scripts/run builds one."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

WARPGLASS = os.environ.get("WARPGLASS") or str(Path(__file__).resolve().parents[2] / "scripts" / "run")


class Failure(SystemExit):
    """Nothing can be measured. Unless it is caught, the script prints the message and ends with status 1."""


def run(*words: object, statuses: tuple[int, ...] = (0,)) -> subprocess.CompletedProcess[str]:
    """Runs any program to its end, which must have one of these statuses."""
    command = list(map(str, words))
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise Failure(f"Cannot start {command[0]}: {error.strerror}") from error
    if done.returncode not in statuses:
        raise Failure(f"{' '.join(command[:2])} ended with status {done.returncode}:\n{done.stdout}{done.stderr}".strip())
    return done


def call(*arguments: object, statuses: tuple[int, ...] = (0,)) -> str:
    """Returns what Warpglass printed. By default, a wrong or failed point ends the benchmark."""
    return run(WARPGLASS, *arguments, statuses=statuses).stdout


def report(recording: Path, name: str, *choice: str) -> list[dict[str, Any]]:
    return json.loads(call("stats", recording, "--report", name, "--format", "json", *choice))
