"""Projects, and the people who may join them."""

from contextlib import suppress

from .document import Json, Refusal
from .faults import Fault
from .listing import matching, ordered, page
from .store import USERS, Call, Project

ROLES = ["viewer", "editor", "owner"]


def role_in(project: Project, user: str) -> str | None:
    if project.owner == user:
        return "owner"
    return {member["userId"]: member["role"] for member in project.members}.get(user)


def find_project(call: Call, least_role: str) -> Project:
    project = call.store.projects.get(call.ids["projectId"])
    if project is None or (role := role_in(project, call.user)) is None:
        raise Refusal(404, "Nothing has this projectId.")
    if ROLES.index(role) < ROLES.index(least_role):
        raise Refusal(403, f"This needs the role of {least_role}.")
    return project


def get_me(call: Call) -> Json:
    return {"data": {"id": call.user, "name": USERS[call.user]}}


def list_users(call: Call) -> Json:
    return page(call, [{"id": user, "name": name} for user, name in USERS.items()])


def list_projects(call: Call) -> Json:
    stale = call.has(Fault.LISTED_NAME_STALE)
    items = [
        project.fields | ({"name": project.first_name} if stale else {})
        for project in call.store.projects.values()
        if role_in(project, call.user)
    ]
    filters = {"archived", "billing", "ownerId"}
    if call.has(Fault.ARCHIVED_BY_DEFAULT):
        filters &= call.sent
    if call.has(Fault.LATER_PAGES_UNFILTERED) and "pageToken" in call.query:
        filters.remove("billing")
    return page(call, ordered(call, matching(call, items, filters)))


def create_project(call: Call) -> Json:
    fields = call.store.new("prj", {"ownerId": call.user, **call.body()})
    call.store.projects[fields["id"]] = Project(call.user, fields, fields["name"])
    return {"data": fields}


def get_project(call: Call) -> Json:
    return {"data": find_project(call, "viewer").fields}


def update_project(call: Call) -> Json:
    project = find_project(call, "owner")
    if call.has(Fault.REFUSED_PATCH_APPLIED) and isinstance(call.payload, dict):
        valid: Json = {}
        for name, value in call.payload.items():
            with suppress(Refusal):
                valid |= call.checked({name: value})
        call.store.change(project, valid)
    return call.store.change(project, call.body())


def delete_project(call: Call) -> None:
    del call.store.projects[find_project(call, "owner").fields["id"]]


def list_members(call: Call) -> Json:
    return page(call, find_project(call, "viewer").members)


def set_member(call: Call) -> Json:
    project = find_project(call, "owner")
    user = call.ids["userId"]
    if user not in USERS:
        raise Refusal(404, "Nothing has this userId.")
    if user == project.owner:
        raise Refusal(409, "The owner cannot be a member.")
    member = {"userId": user, "name": USERS[user], **call.body()}
    if role_in(project, user) and not call.has(Fault.MEMBER_DUPLICATED):
        project.members = [member if old["userId"] == user else old for old in project.members]
    else:
        project.members.append(member)
    return {"data": member}


def remove_member(call: Call) -> None:
    project = find_project(call, "owner")
    project.members = [old for old in project.members if old["userId"] != call.ids["userId"]]
