"""Hands a call to the handler of its operation."""

from collections.abc import Callable

from . import clients, invoices, projects, tasks
from .document import Json, read_query, route
from .store import Call, Store

HANDLERS: dict[str, Callable[[Call], Json | None]] = {
    "listClients": clients.list_clients,
    "createClient": clients.create_client,
    "getClient": clients.get_client,
    "replaceClient": clients.replace_client,
    "deleteClient": clients.delete_client,
    "getMe": projects.get_me,
    "listUsers": projects.list_users,
    "listProjects": projects.list_projects,
    "createProject": projects.create_project,
    "getProject": projects.get_project,
    "updateProject": projects.update_project,
    "deleteProject": projects.delete_project,
    "listMembers": projects.list_members,
    "setMember": projects.set_member,
    "removeMember": projects.remove_member,
    "listTasks": tasks.list_tasks,
    "createTask": tasks.create_task,
    "getTask": tasks.get_task,
    "updateTask": tasks.update_task,
    "deleteTask": tasks.delete_task,
    "estimate": invoices.estimate,
    "listInvoices": invoices.list_invoices,
    "createInvoice": invoices.create_invoice,
    "getInvoice": invoices.get_invoice,
    "updateInvoice": invoices.update_invoice,
    "deleteInvoice": invoices.delete_invoice,
    "issueInvoice": invoices.issue_invoice,
    "payInvoice": invoices.pay_invoice,
    "voidInvoice": invoices.void_invoice,
}


def answer(store: Store, user: str, method: str, target: str, payload: object) -> tuple[int, Json]:
    """The status and the body, which is empty for 204."""
    path, _, query = target.partition("?")
    operation, ids = route(method, path)
    values, sent = read_query(operation, query)
    call = Call(store, user, operation, ids, values, sent, payload)
    reply = HANDLERS[operation["operationId"]](call)
    return int(min(operation["responses"])), reply or {}
