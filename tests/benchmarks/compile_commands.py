"""Reads a build's compile_commands.json, for the benchmarks and the end-to-end tests."""

import json
import shlex
from pathlib import Path


def compiler_for(build: Path, source: str) -> tuple[list[str], str]:
    """The compiler with only the standard and the include paths of a source; and its whole path."""
    entries = json.loads((build / "compile_commands.json").read_text())
    entry = next(entry for entry in entries if entry["file"].endswith(source))
    words = shlex.split(entry["command"])
    includes = [word for word in words if word.startswith("-I")]
    includes += [f"-isystem{words[at + 1]}" for at, word in enumerate(words) if word == "-isystem"]
    return [words[0], "-std=c++20", *includes], entry["file"]
