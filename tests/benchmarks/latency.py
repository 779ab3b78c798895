"""The table `latency`: a whole exploration of a small API whose every reply comes late."""

import os
import shutil
import sys
import time
from pathlib import Path

import runs
import settings
from exploring import mock_service
from fault_proxy import Proxy
from recipes import Started

DELAY_SECONDS = 0.2
# One resource: a whole service would take too long at this delay.
SCOPE = ("/users/me", "/venues", "/venues/{venue_id}")


def measure(name: str, program: Path, results: Path) -> tuple[float, int]:
    """Prints a row. Gives the wall time and the number of relations decided."""
    service = mock_service("rooms")
    flags = [f"--identity={identity}" for identity in service.identities]
    flags += [f"--include-path={path}" for path in SCOPE]
    with service.running() as url:
        proxy = Proxy(url, delay=DELAY_SECONDS)
        with proxy.running():
            behind, start = Started(proxy.url, service.document, flags), time.monotonic()
            limit = f"--max-time={settings.max_time()}"
            report = runs.explore(program, behind, results / name, limit)
            seconds = time.monotonic() - start
    wall = f"{seconds:.1f}" + (" (stopped)" if report["stopped_early"] else "")
    runs.print_row(name, wall, runs.decided(report), f"{report['requests']:,}")
    return seconds, runs.count_decided(report)


def table(build: Path) -> None:
    other = os.environ.get("BENCH_OTHER")
    if other and not shutil.which(other):
        sys.exit(f"BENCH_OTHER: there is no program {other}")
    results = build / "latency"
    shutil.rmtree(results, ignore_errors=True)
    results.mkdir()
    print("| Program | Wall time, s | Relations decided | Requests |\n|---|--:|--:|--:|")
    seconds, decided = measure("this", build / "bin" / "gtest-mr", results)
    if other:
        other_seconds, other_decided = measure("other", Path(other), results)
        print(
            f"\nThis one takes {seconds / other_seconds:.2f} times the other's wall time,"
            f" and decides {decided / max(other_decided, 1):.2f} times its relations."
        )
