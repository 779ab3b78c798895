"""The faults, each with its family and its effect."""

from enum import Enum, unique


@unique
class Fault(Enum):
    NOTES_TRUNCATED = "equivalence", "A new task keeps 255 characters of notes but echoes them all"
    LISTED_NAME_STALE = "equivalence", "The project list shows the name from before a rename"
    ARCHIVED_BY_DEFAULT = "equivalence", "Leaving out `archived` also lists archived projects"
    OWNER_CREDITED = "equivalence", "A member's new task is credited to the project's owner"
    PUT_MERGES_TAGS = "writes", "Replacing a client keeps its old tags too"
    PATCH_RESETS_PRIORITY = "writes", "Updating a task without a priority resets it"
    REFUSED_PATCH_APPLIED = "writes", "A refused project update keeps its valid fields"
    PATCH_SKIPS_FALSY = "writes", "Updating a task ignores zero, false, null and empty text"
    VERSION_RESTARTS = "writes", "Issuing an invoice puts its version back to 1"
    MEMBER_DUPLICATED = "sets", "Setting a member again lists them twice"
    DELETED_TASK_LISTED = "sets", "A deleted task stays in its project's list"
    LAST_PRIORITY_ONLY = "sets", "Of several priorities, only the last filters tasks"
    DUE_BEFORE_INCLUSIVE = "sets", "`dueBefore` includes its own date"
    STATUS_HIDES_CLIENT = "sets", "With `status`, the invoice list ignores `clientId`"
    PAGE_SKIPS_TASK = "pages", "A task is lost between pages"
    COUNT_IGNORES_FILTER = "pages", "The count of clients ignores the filters"
    AMOUNT_OF_PAGE = "pages", "`totalAmount` covers only the current page"
    LATER_PAGES_UNFILTERED = "pages", "Project pages after the first ignore `billing`"
    TOTAL_SORTED_AS_TEXT = "order", "Invoice totals are sorted as text"
    REVERSED_WITHIN_PAGE = "order", "Descending client names are reversed only within each page"
    SORT_DROPS_UNDATED = "order", "Sorting by due date loses tasks without one"
    LAST_LINE_DECIDES_TAX = "arithmetic", "The last line's `taxable` applies to all lines"
    TAX_STALE = "arithmetic", "Changing an invoice's lines keeps the old tax"
    LARGE_CREDIT_DROPPED = "arithmetic", "A credit above the amount owed is dropped, not capped"
    PAID_VOIDED = "states", "A paid invoice can be voided"
    REFUSED_PAYMENT_STICKS = "states", "Paying a draft is refused, yet marks it paid"
    SENT_EDITABLE = "states", "A sent invoice can be edited"
    INVOICE_READABLE = "permissions", "Any user can get any invoice by its id"
    TASK_DELETE_UNCHECKED = "permissions", "Any user can delete any task"
    SEARCH_LEAKS_CLIENTS = "permissions", "Searching clients also finds those of other users"

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")
