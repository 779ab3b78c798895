"""Starts a real service by its recipe, a script that prints BASE_URL, SPEC, FLAGS and PID."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from isolation import Skipped

# Every port is free in a new namespace.
PORT = 18400
SECONDS_TO_STOP = 10


@dataclass(frozen=True)
class Started:
    url: str
    document: Path
    flags: list[str]

    def values_of(self, flag: str) -> list[str]:
        return [value for name, value in pairwise(self.flags) if name == flag]

    def owner(self) -> dict[str, str]:
        """The headers of the first identity."""
        identities = [each.split("=", 1) for each in self.values_of("--identity")]
        headers = [header.split(":", 1) for name, header in identities if name == identities[0][0]]
        return {name: value.strip() for name, value in headers}


def stop(recipe: subprocess.Popen[str]) -> None:
    """Ends the recipe's process group, which has the service and its workers."""
    deadline = time.monotonic() + SECONDS_TO_STOP
    with contextlib.suppress(ProcessLookupError):
        os.killpg(recipe.pid, signal.SIGTERM)
        while time.monotonic() < deadline:
            recipe.poll()
            os.killpg(recipe.pid, 0)
            time.sleep(0.1)
        os.killpg(recipe.pid, signal.SIGKILL)


def keep_document(place: str, folder: Path) -> Path:
    if not place.startswith("http://"):
        return Path(shutil.copyfile(place, folder / f"document{Path(place).suffix}"))
    document = folder / "document.json"
    with urllib.request.urlopen(place) as reply:
        document.write_bytes(reply.read())
    return document


@contextlib.contextmanager
def running(command: list[str], prefix: Path, results: Path) -> Iterator[Started]:
    """The service's document, and what its recipe complains of, are kept in `results`."""
    variables = {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "SERVICE_PREFIX": str(prefix)}
    log = results / "start.txt"
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        log.open("w") as errors,
        subprocess.Popen(
            ["bash", *command, str(PORT), folder],
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            start_new_session=True,
        ) as recipe,
    ):
        try:
            said = {}
            for line in recipe.stdout or ():
                key, _, said[key] = line.rstrip("\n").partition("=")
                if key == "PID":
                    break
                if line.startswith("Skipped: "):
                    raise Skipped(line.removeprefix("Skipped: ").strip())
            else:
                raise Skipped(f"it did not start; see {log}")
            flags = json.loads(said.get("FLAGS", "[]"))
            yield Started(said["BASE_URL"], keep_document(said["SPEC"], results), flags)
        finally:
            stop(recipe)
