"""Routes and validates by openapi.json, so that the service cannot drift from it."""

import copy
import json
import re
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

Json = dict[str, Any]

DOCUMENT: Json = json.loads(Path(__file__).with_name("openapi.json").read_text())
BASE_PATH: str = DOCUMENT["servers"][0]["url"]
TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}
ROUTES = [
    (re.compile(BASE_PATH + re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", template)), item)
    for template, item in DOCUMENT["paths"].items()
]


class Refusal(Exception):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


def route(method: str, path: str) -> tuple[Json, dict[str, str]]:
    """The operation, and the ids in its path."""
    for pattern, item in ROUTES:
        if match := pattern.fullmatch(path):
            if method.lower() not in item:
                raise Refusal(405, f"{method} is not supported here.")
            return item[method.lower()], match.groupdict()
    raise Refusal(404, "No such path.")


def resolve(node: Json) -> Json:
    if "$ref" not in node:
        return node
    section, name = node["$ref"].split("/")[-2:]
    target: Json = DOCUMENT["components"][section][name]
    return target


def require(holds: object, detail: str) -> None:
    if not holds:
        raise Refusal(422, detail)


def has_format(text: str, name: str | None) -> bool:
    if name == "date":
        try:
            return date.fromisoformat(text).isoformat() == text
        except ValueError:
            return False
    return name != "email" or bool(re.fullmatch(r"[^@\s]+@[^@\s]+", text))


def validate(value: Any, schema: Json, where: str) -> Any:
    """The value with its defaults filled in."""
    schema = resolve(schema)
    if value is None and schema.get("nullable"):
        return None
    require(type(value) is TYPES[schema["type"]], f"{where} must be of type {schema['type']}.")
    require(value in schema.get("enum", [value]), f"{where} is not one of the allowed values.")
    if isinstance(value, dict):
        return validate_object(value, schema, where)
    size = value if isinstance(value, int) else len(value)
    for key in ("minimum", "minLength", "minItems"):
        require(size >= schema.get(key, size), f"{where} is below its {key}.")
    for key in ("maximum", "maxLength", "maxItems"):
        require(size <= schema.get(key, size), f"{where} is above its {key}.")
    if isinstance(value, list):
        return [validate(item, schema["items"], f"{where}[{i}]") for i, item in enumerate(value)]
    if isinstance(value, str):
        require(re.search(schema.get("pattern", ""), value), f"{where} does not fit its pattern.")
        require(has_format(value, schema.get("format")), f"{where} does not fit its format.")
    return value


def validate_object(value: Json, schema: Json, where: str) -> Json:
    for name in value:
        require(name in schema["properties"], f"{where}.{name} is not a known field.")
    result = {}
    for name, field in schema["properties"].items():
        if name in value:
            result[name] = validate(value[name], field, f"{where}.{name}")
        elif "default" in field:
            result[name] = copy.deepcopy(field["default"])
        else:
            require(name not in schema.get("required", []), f"{where}.{name} is required.")
    return result


def from_text(text: str, schema: Json) -> Any:
    if schema["type"] == "array":
        return text.split(",")
    if schema["type"] == "boolean":
        return {"true": True, "false": False}.get(text, text)
    if schema["type"] == "integer" and re.fullmatch(r"-?[0-9]{1,30}", text):
        return int(text)
    return text


def read_query(operation: Json, query: str) -> tuple[Json, set[str]]:
    """The parameters with their defaults, and the names that were sent."""
    sent = dict(parse_qsl(query))
    values = {}
    for parameter in map(resolve, operation.get("parameters", [])):
        name, schema = parameter["name"], parameter["schema"]
        if name in sent:
            values[name] = validate(from_text(sent[name], schema), schema, name)
        elif "default" in schema:
            values[name] = schema["default"]
    return values, set(sent)
