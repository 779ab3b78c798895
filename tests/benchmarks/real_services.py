"""The table `real`: one exploration of each real service, and three runs of its gate."""

from functools import partial
from pathlib import Path

import runs
import settings
from api_paths import Paths, load_document
from catalogue import RealService, measure_each
from isolation import Skipped
from recipes import Started
from snapshots import OldData

GATE_RUNS = 3
COLUMNS = (
    "Operations with a 2xx",
    "Relations decided",
    "Findings",
    "Server errors",
    "Requests",
    "s",
    "Left behind",
    "Old data changed",
    "Gate",
)


def measure(
    program: Path, seconds: int, service: RealService, started: Started, results: Path
) -> list[object]:
    old = OldData(started, Paths(load_document(started.document)), service.further_lists)
    report = runs.explore(program, started, results / "explore", f"--max-time={seconds}")
    after = old.snapshot()
    additions = old.additions(after)
    # An exploration that used all its time would leave the gate none to spare, and so make it red.
    flags = [f"--state={results}/explore.state", f"--max-time={2 * seconds}"]
    gates = [
        runs.run(program, "run", started, results / f"gate-{number + 1}", *flags)
        for number in range(GATE_RUNS)
    ]
    changes = list(dict.fromkeys([*old.changes(after), *old.changes(old.snapshot())]))
    for name, lines in (("changes.txt", changes), ("additions.txt", additions)):
        (results / name).write_text("".join(f"{line}\n" for line in lines))
    return [
        "{succeeded} of {total}".format(**report["operations"]),
        runs.decided(report),
        len(report["findings"]),
        len(report["server_errors"]),
        f"{report['requests']:,}",
        f"{report['seconds']:.0f}" + (" (stopped)" if report["stopped_early"] else ""),
        f"{len(report['left_behind'])} reported, {len(additions)} seen",
        f"{'yes' if changes else 'no'}, of {len(old)}" if len(old) else "no records",
        ", ".join(map(str, gates)),
    ]


def table(build: Path) -> None:
    job = partial(measure, build / "bin" / "gtest-mr", settings.max_time())
    runs.print_row("Service", *COLUMNS)
    print("|---|" + "--:|" * (len(COLUMNS) - 2) + "---|---|", flush=True)
    for name, cells in measure_each(build, "real", job):
        if isinstance(cells, Skipped):
            runs.print_row(name, f"Skipped: {cells}", *[""] * (len(COLUMNS) - 1))
        else:
            runs.print_row(name, *cells)
    print(f"\nThe reports, console texts and changes to old data are in {build / 'real'}.")
