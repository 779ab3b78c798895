"""The table `taught`: what the files that a model wrote, with the explorer's commands, add."""

from functools import partial
from pathlib import Path

import runs
import settings
from catalogue import RealService, measure_each
from exploring import explore, mock_service
from isolation import Skipped
from recipes import Started

WRITTEN = settings.SOURCE / "tests" / "benchmarks" / "model_written"
DOMAIN_FILES = {
    "gitea": settings.SOURCE / "samples" / "gitea" / "domain.yaml",
    **{name: WRITTEN / name / "domain.yaml" for name in ("powerdns", "chroma", "doccano", "quetz")},
}


def flags_for(folder: Path) -> list[str]:
    domain = folder / "domain.yaml"
    return [f"--relations={folder}/relations", *([f"--domain={domain}"] if domain.exists() else [])]


def business_rules(build: Path) -> None:
    service = mock_service("library_desk")
    # The model's relations run alone, so that none is credited with what a rule finds.
    writers = {
        "Rules": [],
        "The model's relations": [*flags_for(WRITTEN / "library_desk"), "--only=steps.*"],
    }
    runs.print_row("Relations", "Faults found", "Alarms with no fault", "Missed")
    print("|---|--:|--:|---|")
    for name, flags in writers.items():

        def alarms(fault: str | None, flags: list[str] = flags) -> set[str]:
            with service.running(fault) as url:
                return explore(build, service, url, "--settle=0.1", *flags).alarms()

        lawful, faults = alarms(None), service.faults()
        missed = [fault for fault in faults if not alarms(fault) - lawful]
        found = f"{len(faults) - len(missed)} of {len(faults)}"
        runs.print_row(name, found, len(lawful), ", ".join(missed) or "-")


def ids_of(report: runs.Report, *verdicts: str) -> set[str]:
    return {each["id"] for each in report["relations"] if each["verdict"] in verdicts}


def measure(program: Path, service: RealService, started: Started, results: Path) -> list[object]:
    time = f"--max-time={settings.max_time()}"
    alone = runs.explore(program, started, results / "alone", time)
    taught = runs.explore(
        program, started, results / "taught", time, f"--domain={DOMAIN_FILES[service.name]}"
    )
    undecided = ids_of(alone, "inconclusive")
    return [
        len(undecided),
        len(undecided & ids_of(taught, "pass", "fail")),
        len(taught["findings"]) - len(alone["findings"]),
    ]


def table(build: Path) -> None:
    business_rules(build)
    print()
    runs.print_row(
        "Service", "Undecided by rules", "Of those, decided with the file", "Further findings"
    )
    print("|---|--:|--:|--:|", flush=True)
    job = partial(measure, build / "bin" / "gtest-mr")
    for name, cells in measure_each(build, "taught", job, among=list(DOMAIN_FILES)):
        runs.print_row(
            name, *([f"Skipped: {cells}", "", ""] if isinstance(cells, Skipped) else cells)
        )
