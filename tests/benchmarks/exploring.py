"""The tables of run.py that measure `gtest-mr explore`."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from settings import SOURCE

BENCHMARKS = SOURCE / "tests" / "benchmarks"
SERVICES = SOURCE / "tests" / "services"
SEEDS = 20
SCHEMATHESIS = "schemathesis==4.*"


@dataclass(frozen=True)
class Service:
    """A sample service whose faults can be switched on."""

    command: list[str]
    document: Path
    identities: list[str]

    def faults(self) -> list[str]:
        listing = subprocess.check_output([*self.command, "--list-faults"], text=True)
        return [line.split()[0] for line in listing.splitlines()]

    @contextlib.contextmanager
    def running(self, fault: str | None = None) -> Iterator[str]:
        command = [*self.command, "--stop-at-eof", *([f"--fault={fault}"] if fault else [])]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            assert process.stdout is not None
            yield process.stdout.readline().split()[-1]


@dataclass(frozen=True)
class Run:
    report: dict[str, Any]
    seconds: float
    megabytes: float

    def alarms(self) -> set[str]:
        return {finding["id"] for finding in self.report["findings"]} | {
            error["operation"] for error in self.report["server_errors"]
        }


def timed(command: Sequence[object], folder: str) -> tuple[float, float]:
    """Its wall time and its peak memory, whatever its exit status."""
    start = time.monotonic()
    words = [str(word) for word in command]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(words, cwd=folder, stdout=quiet, stderr=quiet) as process:
        usage = os.wait4(process.pid, 0)[2]
    return time.monotonic() - start, usage.ru_maxrss / 1024


def gtest_mr(build: Path, *arguments: object) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        usage = timed([build / "bin" / "gtest-mr", *arguments, "--json=report.json"], folder)
        return Run(json.loads(Path(folder, "report.json").read_text()), *usage)


def explore(build: Path, service: Service, url: str, *flags: str) -> Run:
    users = [f"--identity={identity}" for identity in service.identities]
    return gtest_mr(
        build, "explore", service.document, "--url", url, "--allow-writes", *users, *flags
    )


def explore_with(build: Path, service: Service, fault: str | None) -> Run:
    with service.running(fault) as url:
        return explore(build, service, url)


def shop_of(build: Path) -> Service:
    users = [f"{name}=Authorization: Bearer {name}-token" for name in ("alice", "bob")]
    folder = Path("samples", "shop")
    return Service([str(build / folder / "shop")], SOURCE / folder / "openapi.yaml", users)


def mock_service(name: str) -> Service:
    """One of those in tests/services."""
    command = ["env", f"PYTHONPATH={SERVICES}", sys.executable, "-B", "-m", name]
    users = subprocess.check_output([*command, "--identities"], text=True).splitlines()
    return Service(command, SERVICES / name / "openapi.json", users)


def shop_data(url: str) -> list[Any]:
    """All that alice can list, but for what a read changes and the coupons' tombstones."""
    lists = []
    for path in (
        "products",
        "posts",
        "orders",
        "coupons?expired=false",
        "wishlists",
        "warehouses",
        "lots",
    ):
        request = urllib.request.Request(f"{url}/{path}")
        request.add_header("Authorization", "Bearer alice-token")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            changing = ("views", "traceId")
            lists.append(
                json.load(reply, object_hook=lambda o: {k: o[k] for k in o if k not in changing})  # noqa: B023
            )
    return lists


def print_detection(build: Path, service: Service) -> None:
    lawful = explore_with(build, service, None).alarms()
    faults = service.faults()
    with ThreadPoolExecutor(2) as pool:
        runs = dict(
            zip(faults, pool.map(lambda f: explore_with(build, service, f), faults), strict=True)
        )
    missed = [fault for fault, run in runs.items() if not run.alarms() - lawful]
    print(
        "| Faults | Found | Slowest run, s | Alarms with no fault | Missed |\n|--:|--:|--:|--:|---|"
    )
    slowest = max(run.seconds for run in runs.values())
    found = len(faults) - len(missed)
    print(
        f"| {len(faults)} | {found} | {slowest:.1f} | {len(lawful)} | {', '.join(missed) or '-'} |"
    )


def shop(build: Path) -> None:
    service = shop_of(build)
    print_detection(build, service)

    def clean_run(seed: int) -> tuple[int, int, bool]:
        with service.running() as url:
            before = shop_data(url)
            run = explore(build, service, url, f"--seed={seed}")
            return len(run.alarms()), len(run.report["left_behind"]), shop_data(url) != before

    with ThreadPoolExecutor(2) as pool:
        alarms, left, changed = map(sum, zip(*pool.map(clean_run, range(SEEDS)), strict=True))
    print("\n| Clean runs | Alarms | Left behind | Runs that changed the data |\n|--:|--:|--:|--:|")
    print(f"| {SEEDS} | {alarms} | {left} | {changed} |")


def rooms(build: Path) -> None:
    print_detection(build, mock_service("rooms"))


def invoices(build: Path) -> None:
    print_detection(build, mock_service("invoices"))


def schemathesis(program: Path, service: Service, fault: str | None, seconds: float) -> Run:
    """Its failures stand as findings, by their check: which operations it reaches varies."""
    with service.running(fault) as url, tempfile.TemporaryDirectory() as folder:
        header = service.identities[0].split("=", 1)[1]
        command = [program, "run", service.document, "--url", url, "--header", header, "--seed=1"]
        command += ["--checks=all", "--continue-on-failure", f"--max-time={round(seconds)}"]
        usage = timed([*command, "--report=junit,har", "--report-dir=."], folder)
        junit = next(Path(folder).glob("*.xml")).read_text()
        archive = json.loads(next(Path(folder).glob("har*.json")).read_text())
    checks = {line.strip() for line in junit.splitlines() if line.startswith("- ")}
    findings = [{"id": check} for check in checks]
    requests = len(archive["log"]["entries"])
    return Run({"findings": findings, "server_errors": [], "requests": requests}, *usage)


def peer(build: Path) -> None:
    tools = build / "schemathesis"
    subprocess.run([sys.executable, "-m", "venv", tools], check=True)
    subprocess.run([tools / "bin" / "pip", "install", "--quiet", SCHEMATHESIS], check=True)
    service = shop_of(build)
    budget = 10
    print("| Tool | Faults found | Alarms with no fault | Requests a second | Peak memory, MB |")
    print("|---|--:|--:|--:|--:|")
    rates = []
    for name in ("gtest-mr", "Schemathesis"):

        def run(fault: str | None, name: str = name) -> Run:
            if name == "Schemathesis":
                return schemathesis(tools / "bin" / "schemathesis", service, fault, budget)
            with service.running(fault) as url:
                return explore(build, service, url, f"--max-time={budget}", "--settle=2")

        clean = run(None)
        lawful = clean.alarms() | run(None).alarms()
        with ThreadPoolExecutor(2) as pool:
            found = sum(bool(each.alarms() - lawful) for each in pool.map(run, service.faults()))
        rates.append(clean.report["requests"] / clean.seconds)
        cells = f"{found} | {len(lawful)} | {rates[-1]:,.0f} | {clean.megabytes:.0f}"
        print(f"| {name} | {cells} |", flush=True)
    print(f"\nRequests a second: {rates[0] / rates[1]:.0f} times.")


def model(build: Path) -> None:
    """The shop with a fault that only its note reveals, and with one that the rules find."""
    if "MODEL_URL" not in os.environ:
        again = [sys.executable, "-B", f"{BENCHMARKS}/run.py", str(build), "model"]
        starter = SOURCE / "samples" / "ollama" / "with_ollama.sh"
        table = subprocess.run(
            ["bash", starter, *again], stdout=subprocess.PIPE, text=True, check=False
        )
        print(table.stdout.split("\n", 3)[-1], end="")
        return
    service = shop_of(build)
    flags = [f"--model=ollama:smol@{os.environ['MODEL_URL']}", "--model-context=3000"]
    flags += ["--model-calls=2"]
    flags += [f"--notes={service.document.with_name('notes.md')}", "--model-timeout=600"]
    print("| Fault | By rules | With the model | Calls | Tokens | Proposals | Usable | Decided |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for fault, roles in (
        ("discounts-do-not-add", flags),
        ("total-off-by-one", [flags[0].replace("=", "=verifier="), *flags[1:]]),
    ):
        with service.running(fault) as url:
            run = explore(build, service, url, *roles)
        own = [each for each in run.report["relations"] if each["origin"] == "model"]
        cells = [fault, len(explore_with(build, service, fault).alarms()), len(run.alarms())]
        for count in ("calls", "tokens", "proposed", "accepted"):
            cells.append(sum(use[count] for use in run.report["models"].values()))
        cells.append(sum(each["verdict"] in ("pass", "fail") for each in own))
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def plans(build: Path, documents: list[Path]) -> None:
    print("| Document | Relations | Wall time of `plan`, s |\n|---|--:|--:|")
    for document in documents:
        run = min(
            (gtest_mr(build, "plan", document) for _ in range(3)), key=lambda run: run.seconds
        )
        print(f"| {document.name} | {len(run.report['relations'])} | {run.seconds:.2f} |")
