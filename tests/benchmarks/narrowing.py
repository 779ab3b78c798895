"""The paths that a run needs in order to test one operation."""

import re
from typing import Any

from api_paths import PARAMETER, path_of
from fault_choice import Call
from records import record_in
from runs import Report

# Where a run learns who its users are.
WHO_AM_I = re.compile(r"/(me|user|whoami|self|current[-_]user)/?$")


def paths_of(resource: dict[str, Any]) -> set[str]:
    operations = [resource[role] for role in ("create", "read", "delete", "list")]
    return {path_of(operation) for operation in operations + resource["updates"] if operation}


def is_above(upper: str, lower: str) -> bool:
    upper, lower = (PARAMETER.sub("{}", path).rstrip("/") + "/" for path in (upper, lower))
    return lower.startswith(upper)


def is_named_by(resource: dict[str, Any], fields: set[str]) -> bool:
    """As `events.submission-types` is by `submission_type`, or by `defaultSubmissionTypeId`."""
    stem = re.sub(r"[-_]|(ies|s|y)$", "", resource["name"].rpartition(".")[2].lower())
    reference = re.compile(re.escape(stem) + r"(ies|s|y)?((id|uuid|code|slug|name|key)s?)?$")
    return any(reference.search(re.sub(r"[-_]", "", field.lower())) for field in fields)


def scope_of(operation: str, report: Report, calls: list[Call]) -> list[str]:
    """Its resource, that one's parents, and the resources that their bodies name."""
    resources = report["resources"]
    scope = {path_of(operation)}
    for relation in report["relations"]:
        if operation in relation["operations"]:
            scope.update(map(path_of, relation["operations"]))
    size = 0
    while size < len(scope):
        size = len(scope)
        fields = {
            name
            for call in calls
            if path_of(call.operation) in scope
            for name in record_in(call.body)
        }
        parents = {each["parent"] for each in resources if paths_of(each) & scope}
        for resource in resources:
            paths = paths_of(resource)
            if (
                resource["name"] in parents
                or any(is_above(path, each) for path in paths for each in scope)
                or (resource["create"] and is_named_by(resource, fields))
            ):
                scope |= paths
    reached = {path_of(call.operation) for call in calls}
    return sorted(scope | set(filter(WHO_AM_I.search, reached)))
