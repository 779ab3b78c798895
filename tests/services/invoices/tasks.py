"""Tasks, nested below their project."""

import operator

from .document import Json, Refusal
from .faults import Fault
from .listing import matching, ordered, page
from .projects import find_project
from .store import Call, Project, Row


def find_task(call: Call, project: Project) -> Row:
    if call.ids["taskId"] not in project.tasks:
        raise Refusal(404, "Nothing has this taskId.")
    return project.tasks[call.ids["taskId"]]


def list_tasks(call: Call) -> Json:
    project, query = find_project(call, "viewer"), call.query
    rows = [*project.tasks.values(), *project.deleted_tasks]
    items = matching(call, [row.fields for row in rows], {"completed", "createdBy"})
    if "priority" in query:
        wanted = query["priority"][-1:] if call.has(Fault.LAST_PRIORITY_ONLY) else query["priority"]
        items = [item for item in items if item["priority"] in wanted]
    before = operator.le if call.has(Fault.DUE_BEFORE_INCLUSIVE) else operator.lt
    for name, holds in (("dueFrom", operator.ge), ("dueBefore", before)):
        if name in query:
            items = [it for it in items if it["dueDate"] and holds(it["dueDate"], query[name])]
    if call.has(Fault.SORT_DROPS_UNDATED) and query["sortBy"] == "dueDate":
        items = [item for item in items if item["dueDate"]]
    return page(call, ordered(call, items), skip=int(call.has(Fault.PAGE_SKIPS_TASK)))


def create_task(call: Call) -> Json:
    project = find_project(call, "editor")
    author = project.owner if call.has(Fault.OWNER_CREDITED) else call.user
    origin = {"projectId": project.fields["id"], "createdBy": author}
    fields = call.store.new("tsk", origin | call.body())
    cut = {"notes": fields["notes"][:255]} if call.has(Fault.NOTES_TRUNCATED) else {}
    project.tasks[fields["id"]] = Row(author, fields | cut)
    return {"data": fields}


def get_task(call: Call) -> Json:
    return {"data": find_task(call, find_project(call, "viewer")).fields}


def update_task(call: Call) -> Json:
    task = find_task(call, find_project(call, "editor"))
    changes = call.body()
    if call.has(Fault.PATCH_RESETS_PRIORITY):
        changes.setdefault("priority", "normal")
    if call.has(Fault.PATCH_SKIPS_FALSY):
        changes = {name: value for name, value in changes.items() if value}
    return call.store.change(task, changes)


def delete_task(call: Call) -> None:
    project = call.store.projects.get(call.ids["projectId"])
    if project is None or not call.has(Fault.TASK_DELETE_UNCHECKED):
        project = find_project(call, "editor")
    task = find_task(call, project)
    del project.tasks[task.fields["id"]]
    if call.has(Fault.DELETED_TASK_LISTED):
        project.deleted_tasks.append(task)
