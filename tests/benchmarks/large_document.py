"""Prints an OpenAPI document like a real one, of any size. Usage: large_document.py OPERATIONS

The document is made of business areas. Each has a resource with members, a second one below it,
and priced orders that refer to both and move through states. Each also refers to an earlier area.
"""

import json
import sys
from typing import Any

Json = dict[str, Any]

OPERATIONS_PER_AREA = 25
# An area's owning resource, the one below it, and what is ordered.
NOUNS = (
    ("warehouse", "bin", "shipment"),
    ("venue", "room", "booking"),
    ("clinic", "treatment", "appointment"),
    ("garage", "vehicle", "rental"),
    ("school", "course", "enrolment"),
    ("restaurant", "meal", "order"),
    ("publisher", "magazine", "subscription"),
    ("farm", "crop", "contract"),
    ("theatre", "seat", "ticket"),
    ("workshop", "tool", "repair"),
)
REGIONS = ("north", "south", "east", "west", "central", "coastal", "alpine", "urban", "rural")
SECTORS = ("retail", "trade", "civic", "marine", "student", "family", "charity", "seasonal")
MOST_OPERATIONS = OPERATIONS_PER_AREA * len(NOUNS) * len(REGIONS) * len(SECTORS)
STATES = ["draft", "confirmed", "paid", "completed", "cancelled"]
MOVES = {
    "confirm": ("draft", "confirmed"),
    "pay": ("confirmed", "paid"),
    "complete": ("paid", "completed"),
    "cancel": ("draft or confirmed", "cancelled"),
}


class Noun:
    """The name of a resource, in each spelling that the document needs."""

    def __init__(self, area: int, role: int) -> None:
        rest, kind = divmod(area, len(NOUNS))
        sector, region = divmod(rest, len(REGIONS))
        words = [REGIONS[region], SECTORS[sector], NOUNS[kind][role]]
        self.prose = " ".join(words)
        self.schema = "".join(word.title() for word in words)
        self.segment = "-".join(words) + "s"
        self.key = "_".join(words) + "_id"


def field(kind: str, description: str, **more: object) -> Json:
    return {"type": kind, "description": description, **more}


def record(properties: Json, *required: str) -> Json:
    return {"type": "object", "properties": properties, "required": list(required)}


def reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def query(name: str, kind: str, description: str, **more: object) -> Json:
    return {
        "name": name,
        "in": "query",
        "description": description,
        "schema": {"type": kind} | more,
    }


def content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


class Document:
    def __init__(self) -> None:
        self.paths: Json = {}
        self.schemas: Json = {
            "Problem": record({"detail": field("string", "What went wrong.")}, "detail"),
            "Member": record(
                {
                    "user_id": field("string", "The user who is a member."),
                    "role": field("string", "What they may do.", enum=["viewer", "editor"]),
                },
                "user_id",
            ),
        }

    def operation(
        self,
        method: str,
        path: str,
        name: str,
        description: str,
        reply: Json | None,
        **more: object,
    ) -> None:
        status = "204" if reply is None else "201" if name.startswith("create") else "200"
        responses = {status: {"description": "Done."} | (content(reply) if reply else {})}
        for code, meaning in (
            ("401", "No valid token."),
            ("404", "Not found."),
            ("409", "Refused."),
        ):
            responses[code] = {"description": meaning} | content(reference("Problem"))
        parameters = [
            {"name": part[1:-1], "in": "path", "required": True, "schema": {"type": "string"}}
            for part in path.split("/")
            if part.startswith("{")
        ]
        self.paths.setdefault(path, {"parameters": parameters})[method] = {
            "operationId": name,
            "tags": [path.split("/")[1]],
            "description": description,
            "responses": responses,
            **more,
        }

    def listing(self, path: str, name: str, prose: str, item: str, *filters: Json) -> None:
        page = {
            "items": field("array", "This page.", items=reference(item)),
            "total": field("integer", "How many match the filters, on all pages."),
        }
        paging = [
            query("page", "integer", "The page number.", minimum=1, default=1),
            query("per_page", "integer", "The page size.", minimum=1, maximum=100, default=20),
        ]
        reply = record(page, "items", "total")
        self.operation("get", path, name, f"Lists {prose}.", reply, parameters=[*filters, *paging])

    def resource(
        self, noun: Noun, below: str, update: str, sent: Json, shown: Json, *filters: Json
    ) -> str:
        """Adds its five operations, and gives the path of one record."""
        name, prose = noun.schema, noun.prose
        sent = {
            "name": field("string", f"The name of the {prose}.", minLength=1, maxLength=80),
            "notes": field("string", "Free text.", maxLength=2000),
        } | sent
        own = {
            "id": field("string", f"Identifies the {prose}.", readOnly=True),
            "version": field("integer", "Rises with every change.", readOnly=True),
            "created_at": field("string", "When it was made.", format="date-time", readOnly=True),
            "updated_at": field("string", "Its last change.", format="date-time", readOnly=True),
        }
        self.schemas[name] = record(own | sent | shown, "id", "name")
        self.schemas[f"New{name}"] = record(sent, "name", *({"lines"} & sent.keys()))
        self.schemas[f"{name}Changes"] = record(sent)
        collection = f"{below}/{noun.segment}"
        item, one = f"{collection}/{{{noun.key}}}", reference(name)
        new, changes = (content(reference(each)) for each in (f"New{name}", f"{name}Changes"))
        self.listing(
            collection,
            f"list{name}s",
            f"the {prose}s that the caller may see",
            name,
            *filters,
            query("q", "string", "Only those whose name contains this text."),
            query("sort", "string", "The field to sort by.", enum=["name", "created_at"]),
            query("order", "string", "The direction.", enum=["asc", "desc"], default="asc"),
        )
        self.operation(
            "post", collection, f"create{name}", f"Adds a {prose}.", one, requestBody=new
        )
        self.operation("get", item, f"get{name}", f"Returns one {prose}.", one)
        body = new if update == "put" else changes
        self.operation(update, item, f"update{name}", f"Changes a {prose}.", one, requestBody=body)
        self.operation("delete", item, f"delete{name}", f"Deletes a {prose} for good.", None)
        return item

    def owners(self, noun: Noun, partner: Noun) -> str:
        choice = ["public", "private"]
        fields = {
            "city": field("string", "Where it is.", maxLength=60),
            "visibility": field("string", "Only members see a private one.", enum=choice),
            "tags": field("array", "Labels for searching.", items={"type": "string"}),
            partner.key: field("string", f"The {partner.prose} that it works with."),
        }
        filters = query("city", "string", "Only those in this city.")
        item = self.resource(noun, "", "patch", fields, {}, filters)
        members, name = f"{item}/members", f"{noun.schema}Member"
        self.listing(members, f"list{name}s", f"the members of a {noun.prose}", "Member")
        member = f"{members}/{{user_id}}"
        self.operation("put", member, f"add{name}", "Makes a user a member.", reference("Member"))
        self.operation("delete", member, f"remove{name}", "Ends a membership.", None)
        return item

    def goods(self, noun: Noun, below: str) -> None:
        fields = {
            "price": field("integer", "The price in cents.", minimum=0, maximum=1_000_000),
            "available": field("boolean", "Whether it can be ordered.", default=True),
        }
        filters = [
            query("available", "boolean", "Only those that can, or cannot, be ordered."),
            query("min_price", "integer", "The lowest price, inclusive."),
            query("max_price", "integer", "The highest price, inclusive."),
        ]
        self.resource(noun, below, "put", fields, {}, *filters)

    def orders(self, noun: Noun, owner: Noun, good: Noun) -> None:
        line = {
            good.key: field("string", f"The {good.prose} that is ordered."),
            "quantity": field("integer", "How many.", minimum=1, maximum=100),
        }
        sent = {
            owner.key: field("string", f"The {owner.prose} that serves it."),
            "lines": field("array", "What is ordered.", minItems=1, items=record(line, *line)),
            "coupon_codes": field("array", "Each gives a discount.", items={"type": "string"}),
        }
        prices = {
            "subtotal": field("integer", "The sum of the lines, in cents."),
            "discount": field("integer", "What the coupons take off."),
            "tax": field("integer", "The tax on the rest."),
            "total": field("integer", "The subtotal, less the discount, plus the tax."),
        }
        shown = prices | {"status": field("string", "A new one is a draft.", enum=STATES)}
        filters = [
            query("status", "string", "Only those in this state.", enum=STATES),
            query(owner.key, "string", f"Only those of this {owner.prose}."),
        ]
        item = self.resource(noun, "", "patch", sent, shown, *filters)
        for move, (start, end) in MOVES.items():
            rule = f"Only a {start} {noun.prose} can be {end}; any other gives 409."
            self.operation(
                "post", f"{item}/{move}", move + noun.schema, rule, reference(noun.schema)
            )
        name, body = noun.schema, content(reference(f"New{noun.schema}"))
        quote = f"Prices a {noun.prose}, and stores nothing."
        path = f"/{noun.segment}/quote"
        self.operation("post", path, f"quote{name}", quote, record(prices), requestBody=body)
        self.schemas[f"{name}Comment"] = record({"text": field("string", "What was said.")}, "text")
        path, comment = f"{item}/comments", reference(f"{name}Comment")
        self.listing(path, f"list{name}Comments", "its comments, oldest first", f"{name}Comment")
        body = content(comment)
        self.operation("post", path, f"create{name}Comment", "Comments.", comment, requestBody=body)


def large_document(operations: int) -> Json:
    """The number of operations is rounded down to whole areas."""
    document = Document()
    for area in range(operations // OPERATIONS_PER_AREA):
        owner, good, order = (Noun(area, role) for role in range(3))
        document.goods(good, document.owners(owner, partner=Noun(area // 2, 0)))
        document.orders(order, owner, good)
    token = {"type": "http", "scheme": "bearer"}
    return {
        "openapi": "3.0.3",
        "info": {"title": "A large business", "version": "1"},
        "security": [{"token": []}],
        "paths": document.paths,
        "components": {"schemas": document.schemas, "securitySchemes": {"token": token}},
    }


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) == 2 and sys.argv[1].isdecimal() else 0
    if not OPERATIONS_PER_AREA <= size <= MOST_OPERATIONS:
        sys.exit(f"{__doc__}\nOPERATIONS is from {OPERATIONS_PER_AREA} to {MOST_OPERATIONS:,}.")
    print(json.dumps(large_document(size), indent=1))
