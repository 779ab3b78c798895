"""Ways to install a real service into a folder of its own, which later runs use again."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isolation import Skipped


def run(command: Sequence[object], variables: dict[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    if shutil.which(words[0]) is None:
        raise Skipped(f"its installer, {words[0]}, is not on PATH")
    result = subprocess.run(
        words,
        env=os.environ | (variables or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if result.returncode != 0:
        last_line = result.stdout.strip().rpartition("\n")[2].removeprefix("Skipped: ")
        raise Skipped(f"it could not be installed: {last_line}")


@dataclass(frozen=True)
class Pip:
    requirements: str

    def install(self, prefix: Path) -> None:
        run([sys.executable, "-m", "venv", prefix])
        pip = [prefix / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
        run([*pip, "--no-compile", *self.requirements.split()])


@dataclass(frozen=True)
class Conda:
    package: str

    def install(self, prefix: Path) -> None:
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", prefix]
        run([*create, "--override-channels", "-c", "conda-forge", *self.package.split()])


@dataclass(frozen=True)
class PipWithDatabases:
    requirements: str
    servers: str = "postgresql=15 redis-server"

    def install(self, prefix: Path) -> None:
        Conda(self.servers).install(prefix)
        Pip(self.requirements).install(prefix)


@dataclass(frozen=True)
class Debian:
    """Only unpacks: installing would start a system service, perhaps on every interface."""

    packages: str
    program: str

    def install(self, prefix: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for each in ("lists/partial", "archives/partial"):
                Path(folder, each).mkdir(parents=True)
            # Lists of its own need no root, and are never old.
            options = [f"Dir::State::Lists={folder}/lists", f"Dir::Cache={folder}"]
            options += [f"Dir::Cache::archives={folder}/archives", "Debug::NoLocking=1"]
            apt = ["apt-get", "-qq", *(f"-o{option}" for option in options)]
            run([*apt, "update"])
            download = ["install", "--download-only", "--reinstall", "--no-install-recommends"]
            run([*apt, *download, *self.packages.split()])
            for package in Path(folder, "archives").glob("*.deb"):
                run(["dpkg-deb", "--extract", package, prefix])


@dataclass(frozen=True)
class Sample:
    """A script of samples/, which installs its service when it is given no command."""

    script: Path

    def install(self, prefix: Path) -> None:
        run(["bash", self.script], {"SERVICE_PREFIX": str(prefix)})


Installer = Pip | Conda | PipWithDatabases | Debian | Sample


def provide(installer: Installer, prefix: Path) -> Path | None:
    """Installs, unless that is done. Gives the folder to lay over /usr, if there is one."""
    if isinstance(installer, Debian) and shutil.which(installer.program):
        return None
    stamp = prefix / "installed.txt"
    wanted = installer.script.read_text() if isinstance(installer, Sample) else repr(installer)
    # A link leads to an install of the user's own.
    if not prefix.is_symlink() and not (stamp.exists() and stamp.read_text() == wanted):
        shutil.rmtree(prefix, ignore_errors=True)
        prefix.parent.mkdir(parents=True, exist_ok=True)
        installer.install(prefix)
        stamp.write_text(wanted)
    return prefix / "usr" if isinstance(installer, Debian) else None
