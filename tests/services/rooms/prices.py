"""What a hire costs. All sums are done in cents."""

from .faults import Fault
from .store import Record

EXTRAS = {"projector": 1500, "flip_chart": 400, "lunch": 1250, "technician": 3000, "parking": 250}
HOURLY_EXTRAS = {"technician", "parking"}
PROMO_PERCENT = {"OFFPEAK5": 5, "WELCOME10": 10, "NONPROFIT20": 20}
MAX_DISCOUNT_PERCENT = 30
TAX_PERCENT = 20


def cents(amount: str) -> int:
    return int(amount.replace(".", ""))


def euros(amount: int) -> str:
    return f"{amount // 100}.{amount % 100:02}"


def percent_of(amount: int, percent: int) -> int:
    return (amount * percent + 50) // 100


def price(hire: Record, hourly_rate: str, fault: Fault | None) -> Record:
    hours = hire["hours"]
    lines = [("space", hours % 24 if fault is Fault.WHOLE_DAYS_FREE else hours, cents(hourly_rate))]
    times = 1
    for extra in hire["extras"]:
        if extra["code"] in HOURLY_EXTRAS:
            times = hours
        elif fault is not Fault.HOURLY_CHARGE_LEAKS:
            times = 1
        lines.append((extra["code"], extra["quantity"] * times, EXTRAS[extra["code"]]))

    codes = hire["promo_codes"][-1:] if fault is Fault.LAST_PROMO_ONLY else hire["promo_codes"]
    percent = min(sum(PROMO_PERCENT[code] for code in codes), MAX_DISCOUNT_PERCENT)
    subtotal = sum(units * each for _, units, each in lines)
    discount = percent_of(subtotal, percent)
    tax = percent_of(subtotal - discount, TAX_PERCENT)
    return {
        "currency": "EUR",
        "lines": [
            {"code": code, "units": units, "unit_price": euros(each), "amount": euros(units * each)}
            for code, units, each in lines
        ],
        "subtotal": euros(subtotal),
        "discount": euros(discount),
        "tax": euros(tax),
        "total": euros(subtotal - discount + tax),
    }
