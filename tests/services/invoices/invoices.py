"""Invoices: their prices and their states."""

from .document import Json, Refusal, require
from .faults import Fault
from .listing import matching, natural, ordered, page
from .store import Call, Row


def priced(call: Call, terms: Json, tax: int | None = None) -> Json:
    lines = [line | {"amount": line["quantity"] * line["unitPrice"]} for line in terms["lines"]]
    subtotal = sum(line["amount"] for line in lines)
    taxable = sum(line["amount"] for line in lines if line["taxable"])
    if call.has(Fault.LAST_LINE_DECIDES_TAX):
        taxable = subtotal if lines[-1]["taxable"] else 0
    if tax is None:
        tax = (taxable * terms["taxPercent"] + 50) // 100
    credit = min(terms["credit"], subtotal + tax)
    if call.has(Fault.LARGE_CREDIT_DROPPED) and credit < terms["credit"]:
        credit = 0
    return {
        "lines": lines,
        "subtotal": subtotal,
        "tax": tax,
        "creditApplied": credit,
        "total": subtotal + tax - credit,
    }


def find_invoice(call: Call, *statuses: str) -> Row:
    """The caller's invoice, which must have one of the statuses."""
    row = call.own(call.store.invoices, "invoiceId")
    if row.fields["status"] not in statuses:
        raise Refusal(409, f"Not allowed for a {row.fields['status']} invoice.")
    return row


def estimate(call: Call) -> Json:
    return {"data": priced(call, call.body())}


def list_invoices(call: Call) -> Json:
    query = call.query
    items = [
        {name: value for name, value in row.fields.items() if name != "lines"}
        for row in call.store.invoices.values()
        if row.owner == call.user
        and row.fields["total"] >= query.get("minTotal", 0)
        and row.fields["total"] <= query.get("maxTotal", row.fields["total"])
    ]
    filters = {"status", "clientId"}
    if call.has(Fault.STATUS_HIDES_CLIENT) and "status" in query:
        filters.remove("clientId")
    key = str if call.has(Fault.TOTAL_SORTED_AS_TEXT) else natural
    items = ordered(call, matching(call, items, filters), key)
    reply = page(call, items)
    counted = reply["data"] if call.has(Fault.AMOUNT_OF_PAGE) else items
    reply["meta"]["totalAmount"] = sum(item["total"] for item in counted)
    return reply


def create_invoice(call: Call) -> Json:
    body = call.body()
    client = call.store.clients.get(body["clientId"])
    require(client and client.owner == call.user, "body.clientId is not one of your clients.")
    fields = call.store.new("inv", {"number": None, "status": "draft"} | body | priced(call, body))
    call.store.invoices[fields["id"]] = Row(call.user, fields)
    return {"data": fields}


def get_invoice(call: Call) -> Json:
    row = call.store.invoices.get(call.ids["invoiceId"])
    if row is None or not call.has(Fault.INVOICE_READABLE):
        row = call.own(call.store.invoices, "invoiceId")
    return {"data": row.fields}


def update_invoice(call: Call) -> Json:
    row = find_invoice(call, "draft", *(["sent"] if call.has(Fault.SENT_EDITABLE) else []))
    changes = call.body()
    tax = row.fields["tax"] if call.has(Fault.TAX_STALE) and "taxPercent" not in changes else None
    return call.store.change(row, changes | priced(call, row.fields | changes, tax))


def delete_invoice(call: Call) -> None:
    del call.store.invoices[find_invoice(call, "draft", "void").fields["id"]]


def issue_invoice(call: Call) -> Json:
    row = find_invoice(call, "draft")
    number = next(call.store.invoice_numbers[call.user])
    call.store.change(row, {"status": "sent", "number": f"INV-{number:04}"})
    if call.has(Fault.VERSION_RESTARTS):
        row.fields["version"] = 1
    return {"data": row.fields}


def pay_invoice(call: Call) -> Json:
    row = call.own(call.store.invoices, "invoiceId")
    if call.has(Fault.REFUSED_PAYMENT_STICKS) and row.fields["status"] == "draft":
        call.store.change(row, {"status": "paid"})
        raise Refusal(409, "Not allowed for a draft invoice.")
    return call.store.change(find_invoice(call, "sent"), {"status": "paid"})


def void_invoice(call: Call) -> Json:
    row = find_invoice(call, "draft", "sent", *(["paid"] if call.has(Fault.PAID_VOIDED) else []))
    return call.store.change(row, {"status": "void"})
