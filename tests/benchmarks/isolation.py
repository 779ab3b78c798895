"""Calls a function in a network namespace that has loopback only: a real service may call out."""

import os
import pickle
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

Result = TypeVar("Result")


class Skipped(Exception):
    """A service cannot be measured here; the text says why."""


def namespace_command(overlay: Path | None) -> list[str]:
    """What goes before a command. `overlay` is laid over /usr, for that command alone."""
    for tool in ("unshare", "ip"):
        if shutil.which(tool) is None:
            raise Skipped(f"a network namespace needs {tool} on PATH")
    command, steps = ["unshare", "-n"], ["ip link set lo up"]
    if overlay:
        command.append("-m")
        layers = shlex.quote(f"lowerdir={overlay}:/usr")
        steps.append(f"mount -t overlay -o {layers} overlay /usr")
    if os.getuid() == 0:
        steps.append('exec "$@"')
    else:
        command.append("-r")
        # Some services refuse to run as root, even a pretended one.
        steps.append(f'exec unshare --map-user={os.getuid()} --map-group={os.getgid()} "$@"')
    command += ["sh", "-c", " && ".join(steps), "sh"]
    trial = subprocess.run([*command, "true"], capture_output=True, text=True, check=False)
    if trial.returncode != 0:
        raise Skipped(f"no namespace could be made: {' '.join(trial.stderr.split())}")
    return command


def plain_environment() -> dict[str, str]:
    """Without what would point a recipe or the explorer elsewhere."""
    return {
        name: value
        for name, value in os.environ.items()
        if not (name.startswith("MR_") or name.lower().endswith("_proxy") or name == "SPEC")
    }


def isolated(function: Callable[[], Result], overlay: Path | None = None) -> Result:
    """The function and its result cross to another process, so both must pickle."""
    with tempfile.TemporaryDirectory() as folder:
        letter = Path(folder, "letter")
        letter.write_bytes(pickle.dumps(function))
        command = [*namespace_command(overlay), sys.executable, "-B", __file__, str(letter)]
        with subprocess.Popen(command, env=plain_environment()) as process:
            try:
                process.wait()
            finally:
                process.terminate()  # Unlike a kill, this lets it stop its service.
                process.wait()
        if process.returncode != 0:
            raise Skipped(f"its measurement ended with status {process.returncode}; see above")
        result = pickle.loads(letter.read_bytes())
    if isinstance(result, Skipped):
        raise result
    return cast(Result, result)


def answer(letter: Path) -> None:
    def stop(*_: object) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)  # A second signal would cut the cleanup short.
        sys.exit(1)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    try:
        result = pickle.loads(letter.read_bytes())()
    except Skipped as reason:
        result = reason
    letter.write_bytes(pickle.dumps(result))


if __name__ == "__main__":
    # By its module's name, or `Skipped` here would be another class than the one that is raised.
    import isolation

    isolation.answer(Path(sys.argv[1]))
