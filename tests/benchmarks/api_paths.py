"""The operations of an OpenAPI document, and which of them a request calls."""

import json
import re
from pathlib import Path
from typing import Any

METHODS = ("get", "post", "put", "patch", "delete")
PARAMETER = re.compile(r"\{[^}]*\}")


def path_of(operation: str) -> str:
    """An operation is named as in gtest-mr's reports: `GET /notes/{id}`."""
    return operation.partition(" ")[2]


def is_item(template: str) -> bool:
    return template.rstrip("/").endswith("}")


def parent_of(template: str) -> str:
    return template.rstrip("/").rpartition("/")[0]


def pattern_of(template: str, last_parameter: str) -> re.Pattern[str]:
    parts = [re.escape(part) for part in PARAMETER.split(template)]
    if len(parts) == 1:
        return re.compile(parts[0])
    return re.compile("[^/]+".join(parts[:-1]) + last_parameter + parts[-1])


class Paths:
    def __init__(self, document: dict[str, Any], base_path: str = "") -> None:
        self.base_path = base_path.rstrip("/")
        self.operations: dict[str, dict[str, Any]] = {
            f"{method.upper()} {template}": item[method]
            for template, item in document["paths"].items()
            for method in METHODS
            if method in item
        }
        # `/users/me` wins over `/users/{name}`. A parameter takes slashes only as a last resort.
        names = sorted(self.operations, key=lambda name: -len(PARAMETER.sub("", name)))
        self.patterns = [
            (pattern_of(name, last), name) for last in ("[^/]+", ".*") for name in names
        ]

    def operation_of(self, method: str, path: str) -> str | None:
        request = f"{method} {path.removeprefix(self.base_path)}"
        return next((name for pattern, name in self.patterns if pattern.fullmatch(request)), None)


def load_document(path: Path) -> Any:
    try:
        return json.loads(path.read_text())
    except ValueError:
        # Here, so that the other tables need only the standard library.
        import yaml  # type: ignore[import-untyped,unused-ignore]

        return yaml.load(path.read_text(), yaml.BaseLoader)
