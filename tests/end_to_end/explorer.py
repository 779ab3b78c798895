"""Runs gtest-mr in a folder of its own, and reads its JSON report."""

import contextlib
import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import HANG_SECONDS
from quirky_service import TOKENS, Service

ALICE = ("--identity", f"alice=Authorization: Bearer {TOKENS['alice']}")
BOB = ("--identity", f"bob=Authorization: Bearer {TOKENS['bob']}")


@dataclass(repr=False)
class Outcome:
    code: int
    output: str  # both streams
    report: Any  # None if none was written

    def __repr__(self) -> str:
        return f"<exit {self.code}>"

    def exits(self, code: int) -> "Outcome":
        assert self.code == code, f"it ended with {self.code}, not {code}:\n{self.output[-8000:]}"
        return self

    def relations(self, **fields: str) -> list[Any]:
        """Those that have all these fields, as in relations(verdict="fail")."""
        return [each for each in self.report["relations"] if fields.items() <= each.items()]

    def relation(self, **fields: str) -> Any:
        found = self.relations(**fields)
        assert len(found) == 1, f"{len(found)} relations have {fields}: {self.verdicts()}"
        return found[0]

    def ids(self, **fields: str) -> set[str]:
        return {each["id"] for each in self.relations(**fields)}

    def verdicts(self) -> dict[str, str]:
        return {each["id"]: each["verdict"] for each in self.relations()}


class Explorer:
    """Runs share `state`, which is the default state folder of the working folder."""

    def __init__(self, program: Path, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.program = program
        self.folder = folder
        self.state = folder / ".gtest-mr"
        self.env: dict[str, str] = {}
        self._report = folder / "report.json"

    def write(self, name: str, content: Any) -> Path:
        """Writes bytes or text as they are, and anything else as JSON."""
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    @contextlib.contextmanager
    def started(self, *words: object) -> Iterator[subprocess.Popen[bytes]]:
        """For tests that send signals. Pass the process to `finish`."""
        self._report.unlink(missing_ok=True)
        reports = words and words[0] in ("plan", "explore", "run", "replay")
        with subprocess.Popen(
            [self.program, *map(str, words), *(["--json", self._report.name] if reports else [])],
            cwd=self.folder,
            env=os.environ | self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def finish(self, process: subprocess.Popen[bytes]) -> Outcome:
        output, _ = process.communicate(timeout=HANG_SECONDS)
        report = json.loads(self._report.read_text("utf-8")) if self._report.exists() else None
        return Outcome(process.returncode, output.decode(errors="backslashreplace"), report)

    def call(self, *words: object) -> Outcome:
        """Any command, as in call("review", "--list")."""
        with self.started(*words) as process:
            return self.finish(process)

    def aimed_at(self, service: Service) -> tuple[object, ...]:
        """The document and --url of the service, with short waits."""
        return (self.write("api.json", service.document), "--url", service.url, "--settle", 0.05)

    def plan(self, document: Any, *flags: object) -> Outcome:
        path = document if isinstance(document, Path) else self.write("api.json", document)
        return self.call("plan", path, *flags)

    def explore(self, service: Service, *flags: object) -> Outcome:
        """As alice, with --allow-writes."""
        return self.call("explore", *self.aimed_at(service), *ALICE, "--allow-writes", *flags)
