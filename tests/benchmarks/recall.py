"""The table `recall`: how many faults, injected in front of a real service, a run reports."""

import json
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import runs
import settings
from api_paths import Paths, load_document
from catalogue import RealService, measure_each
from fault_choice import choose, successful_calls
from fault_proxy import Fault, Kind, Proxy
from isolation import Skipped
from narrowing import scope_of
from recipes import Started
from runs import Report


@dataclass(frozen=True)
class Plan:
    program: Path
    clean_seconds: int
    fault_seconds: int
    kinds: list[Kind]
    per_kind: int


@dataclass(frozen=True)
class Outcome:
    fault: Fault
    stem: str
    changes: int
    found: bool
    note: str


def failures(report: Report, operation: str | None = None) -> set[str]:
    """The relations of its findings, or those of them that name the operation."""
    in_findings = {name for finding in report["findings"] for name in finding["relations"]}
    return {
        each["id"]
        for each in report["relations"]
        if each["id"] in in_findings and (operation is None or operation in each["operations"])
    }


def measure(plan: Plan, _: RealService, service: Started, results: Path) -> list[Outcome]:
    paths = Paths(load_document(service.document), urlsplit(service.url).path)

    def explore(stem: str, fault: Fault | None, *flags: str) -> tuple[Report, int]:
        proxy = Proxy(service.url, paths, fault, service.owner())
        with proxy.running():
            behind = replace(service, url=proxy.url)
            # The proxy's faults never heal, so a long wait would only use up the time.
            report = runs.explore(plan.program, behind, results / stem, "--settle=2", *flags)
        return report, proxy.changes

    har = results / "clean.har"
    clean = explore("clean", None, f"--max-time={plan.clean_seconds}", f"--har={har}")[0]
    calls = successful_calls(json.loads(har.read_text()), paths)
    passed = {each["id"] for each in clean["relations"] if each["verdict"] == "pass"}
    runs.run(plan.program, "plan", service, results / "plan")
    planned = json.loads((results / "plan.json").read_text())["relations"]

    def inject(fault: Fault, stem: str, narrowing: list[str]) -> Outcome:
        flags = [*narrowing, f"--max-time={plan.fault_seconds}"]
        report, changes = explore(stem, fault, *flags)
        new = failures(report, fault.operation) - failures(clean)
        if changes and new and not new & passed:
            # The clean run did not decide these, so they may fail without the fault too.
            new -= failures(explore(f"{stem}-control", None, *flags)[0])
        notes = [f"{changes} calls changed", f"{runs.decided(report)} relations decided"]
        notes += ["time ran out"] if report["stopped_early"] else []
        if failures(report) - failures(clean) - failures(report, fault.operation):
            notes.append("a new finding names only other operations")
        return Outcome(fault, stem, changes, bool(changes and new), "; ".join(notes))

    def hunt(fault: Fault, stem: str) -> Outcome:
        # In a wide scope, time may run out before these have their turn.
        own = [f"--only={each['id']}" for each in planned if fault.operation in each["operations"]]
        if own and (outcome := inject(fault, f"{stem}-own", own)).found:
            return outcome
        scope = scope_of(fault.operation, clean, calls)
        return inject(fault, stem, [f"--include-path={path}" for path in scope])

    return [
        hunt(fault, f"{kind}-{number + 1}")
        for kind in plan.kinds
        for number, fault in enumerate(choose(calls, kind, plan.per_kind))
    ]


def print_shares(name: str, outcomes: list[Outcome], kinds: list[Kind]) -> None:
    injected = [each for each in outcomes if each.changes]
    groups = [[each for each in injected if each.fault.kind == kind] for kind in kinds]
    cells = [
        f"{sum(each.found for each in group)} of {len(group)}" if group else "-"
        for group in [*groups, injected]
    ]
    runs.print_row(name, *cells)


def table(build: Path) -> None:
    kinds = [Kind(name) for name in settings.chosen("BENCH_KINDS", list(Kind))]
    plan = Plan(
        build / "bin" / "gtest-mr",
        settings.max_time(),
        settings.number("BENCH_FAULT_TIME", 60),
        kinds,
        settings.number("BENCH_FAULTS", 2),
    )
    runs.print_row("Service", *kinds, "All")
    print("|---|" + "--:|" * (len(kinds) + 1), flush=True)
    everything: list[tuple[str, Outcome]] = []
    for name, outcomes in measure_each(build, "recall", partial(measure, plan)):
        if isinstance(outcomes, Skipped):
            runs.print_row(name, f"Skipped: {outcomes}", *[""] * len(kinds))
        else:
            print_shares(name, outcomes, kinds)
            everything += [(name, each) for each in outcomes]
    print_shares("All", [each for _, each in everything], kinds)
    for title, counted in (("Missed", True), ("Not counted, as the proxy changed nothing", False)):
        lines = [
            f"- {name}/{each.stem}: {each.fault} ({each.note})"
            for name, each in everything
            if not each.found and bool(each.changes) == counted
        ]
        if lines:
            print(f"\n{title}:\n", *lines, sep="\n")
    print(f"\nThe reports and console texts are in {build / 'recall'}.")
