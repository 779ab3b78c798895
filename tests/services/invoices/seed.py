"""The data that the service starts with."""

from .api import answer
from .document import BASE_PATH
from .store import INES, MAYA, TOMAS, Store

CLIENTS = {
    MAYA: ["Harbour Dental", "eastgate books", "Kiln & Co", "Alder Farms"],
    TOMAS: ["Nordic Ferries", "Birch Dental", "Studio Vega"],
}
PROJECTS = {
    MAYA: ["Website relaunch", "Brand refresh", "annual report", "Old intranet"],
    TOMAS: ["Timetable app", "Signage", "Newsletter"],
}
TASKS = ["Kick-off", "collect content", "First draft", "Review", "Hand over"]


def seed_user(store: Store, user: str) -> None:
    def create(path: str, **body: object) -> str:
        return f"{answer(store, user, 'POST', BASE_PATH + path, body)[1]['data']['id']}"

    for i, name in enumerate(CLIENTS[user]):
        client = create(
            "/clients",
            name=name,
            email=f"accounts@{name.split()[0]}.example",
            paymentTermsDays=[30, 14, 60, 7][i],
            tags=["retainer"] if i % 2 else ["local"],
        )
        line = {"description": "Design", "quantity": [3, 12, 1, 7][i], "unitPrice": 7500}
        invoice = create("/invoices", clientId=client, lines=[line])
        for step in ["", "issue", "issue pay", "void"][i].split():
            create(f"/invoices/{invoice}/{step}")
    for i, name in enumerate(PROJECTS[user]):
        billing = "fixed_fee" if i == 1 else "hourly"
        project = "/projects/" + create("/projects", name=name, billing=billing, archived=i == 3)
        if i == 0:
            answer(store, user, "PUT", f"{BASE_PATH}{project}/members/{INES}", {"role": "editor"})
        for j, title in enumerate(TASKS[i:]):
            create(
                f"{project}/tasks",
                title=title,
                priority=["high", "normal", "low", "urgent", "normal"][j],
                estimateMinutes=[60, 240, 480, 90, 30][j],
                dueDate=None if j == 2 else f"2025-03-{10 + 3 * j}",
                completed=j == 0,
            )


def seeded_store() -> Store:
    store = Store()
    for user in (MAYA, TOMAS):
        seed_user(store, user)
    return store
