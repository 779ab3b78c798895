"""Runs gtest-mr on a started service, and keeps its report and its console text."""

import json
import subprocess
from pathlib import Path
from typing import Any

from isolation import Skipped
from recipes import Started

Report = dict[str, Any]


def run(program: Path, command: str, service: Started, stem: Path, *flags: str) -> int:
    """Writes STEM.json and STEM.txt, and gives the exit status."""
    words = [str(program), command, str(service.document), f"--url={service.url}", "--allow-writes"]
    words += [*service.flags, *flags, f"--json={stem}.json"]
    with Path(f"{stem}.txt").open("w") as text:
        return subprocess.call(words, stdin=subprocess.DEVNULL, stdout=text, stderr=text)


def explore(program: Path, service: Started, stem: Path, *flags: str) -> Report:
    """With STEM.state as its state folder."""
    status = run(program, "explore", service, stem, f"--state={stem}.state", *flags)
    if not Path(f"{stem}.json").exists():
        raise Skipped(f"gtest-mr ended with status {status} and no report; see {stem}.txt")
    report: Report = json.loads(Path(f"{stem}.json").read_text())
    return report


def count_decided(report: Report) -> int:
    return sum(each["verdict"] in ("pass", "fail") for each in report["relations"])


def decided(report: Report) -> str:
    return f"{count_decided(report):,} of {len(report['relations']):,}"


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
