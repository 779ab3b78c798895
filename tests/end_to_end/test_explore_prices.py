"""Rules about prices hold on a correct service, and catch its faulty twin."""

import pytest
from quirky_service import (
    FLAG,
    INTEGER,
    TEXT,
    Collection,
    Reply,
    Service,
    array_of,
    choice_of,
    described,
    object_of,
    operation_of,
    query_of,
)
from twins import READ_AND_DELETE, TWINS, check, item_of, quiet

TOTAL = {"total": INTEGER}
NIGHTS = INTEGER | {"minimum": 1, "maximum": 14}
EXTRAS = {"cot": 300, "parking": 500, "sauna": 1100}
EXTRAS_FIELD = {"extras": array_of(choice_of(*EXTRAS))}
COUPON = described(TEXT, "Such as SPRING10.")


def bookings(fields, price, *others, shown=TOTAL, methods=READ_AND_DELETE):
    """`price` gives the total, or all the amounts."""

    def bill(booking):
        amounts = price(booking)
        booking.update(amounts if isinstance(amounts, dict) else {"total": amounts})

    fields = {"title": TEXT} | fields
    return Service(Collection("bookings", fields, shown, methods, on_write=bill), *others)


def with_flag(name, description, change, **more):
    fields = {name: described(FLAG, description)}
    return bookings(fields, lambda booking: 10_000 + change * booking.get(name, 0), **more)


def cost_of_extras(extras):
    return sum(EXTRAS.get(each, 0) for each in extras)


class TestOptions:
    @TWINS
    @pytest.mark.parametrize("says", ["Adds breakfast.", "For a surcharge of 9 euros."])
    def test_a_paid_option_never_lowers_the_total(self, explorer, says, is_faulty):
        service = with_flag("breakfast", says, -900 if is_faulty else 900)
        check(explorer, service, "bookings.more-costs-more.breakfast", is_faulty)

    def test_an_option_that_is_free_shows_nothing(self, explorer):
        outcome = quiet(explorer, with_flag("card", "Adds a greeting card.", 0))
        assert outcome.verdicts()["bookings.more-costs-more.card"] == "withdrawn"

    @pytest.mark.parametrize(
        ("name", "says"),
        [
            ("self_clean", "Waives the cleaning fee."),
            ("collect", "No delivery fee is charged."),
            ("loyal", "Adds the loyalty discount."),
            ("exempt", "If true, VAT is not charged."),
            ("collect", "Removes the delivery fee."),
            ("shared", "Shares the ride, which lowers the cost."),
        ],
    )
    def test_a_switch_that_spares_a_fee_is_no_paid_option(self, explorer, name, says):
        quiet(explorer, with_flag(name, says, -900))

    @TWINS
    def test_a_whole_number_under_a_plural_is_a_quantity(self, explorer, is_faulty):
        def price(booking):
            drivers = booking.get("extra_drivers", 0)
            return 10_000 + 700 * (drivers % 4 if is_faulty else drivers)

        service = bookings({"extra_drivers": INTEGER | {"minimum": 0, "maximum": 5}}, price)
        check(explorer, service, "bookings.more-costs-more.extra_drivers", is_faulty)

    @pytest.mark.parametrize(
        ("name", "says"),
        [
            ("loyalty_points", "To redeem."),
            ("free_nights", "To redeem."),
            ("credits", "To redeem."),
            ("bottles", "Empty ones that are returned. Each takes 25 cents off."),
            ("excess_euros", "A higher excess makes the insurance cheaper."),
        ],
    )
    def test_a_number_that_lowers_the_price_is_no_quantity(self, explorer, name, says):
        fields = {name: described(NIGHTS, says)}
        quiet(explorer, bookings(fields, lambda booking: 10_000 - 25 * booking.get(name, 0)))

    @TWINS
    def test_a_step_that_the_document_names_is_tried_on_both_sides(self, explorer, is_faulty):
        def price(booking):
            km = booking.get("km", 1)
            return 100 * km + (-150 if is_faulty else 150) * (km >= 77)

        km = described(INTEGER | {"minimum": 1, "maximum": 100}, "A toll applies from 77 on.")
        check(explorer, bookings({"km": km}, price), "bookings.more-costs-more.km", is_faulty)


class TestExtras:
    @TWINS
    def test_a_further_extra_never_lowers_the_total(self, explorer, is_faulty):
        def price(booking):
            extras = booking.get("extras", [])
            return 10_000 + cost_of_extras(extras[:1] if is_faulty and len(extras) > 2 else extras)

        check(explorer, bookings(EXTRAS_FIELD, price), "bookings.more-costs-more.extras", is_faulty)

    @TWINS
    def test_the_order_of_extras_does_not_count(self, explorer, is_faulty):
        def price(booking):
            extras = booking.get("extras", [])
            by_price = extras if is_faulty else sorted(extras, key=lambda x: EXTRAS.get(x, 0))
            return 10_000 + cost_of_extras(extras) - cost_of_extras(by_price[:1]) // 2

        check(explorer, bookings(EXTRAS_FIELD, price), "bookings.item-order", is_faulty)

    def test_extras_may_exclude_each_other(self, explorer):
        service = bookings(EXTRAS_FIELD, lambda each: 100 + cost_of_extras(each.get("extras", [])))
        service.collections[0].refusal = lambda each: len(each.get("extras", [])) > 2 and "too many"
        check(explorer, service, "bookings.more-costs-more.extras")

    @TWINS
    @pytest.mark.parametrize(
        "fields",
        [EXTRAS_FIELD, {"breakfast": described(FLAG, "Adds breakfast.")}],
        ids=["extras", "option"],
    )
    def test_a_change_is_priced_anew(self, explorer, fields, is_faulty):
        def price(booking):
            if is_faulty and "total" in booking:
                return booking["total"]
            return 100 + cost_of_extras(booking.get("extras", [])) + booking.get("breakfast", 0)

        service = bookings(fields, price, methods=("GET", "PATCH", "DELETE"))
        check(explorer, service, "bookings.repriced.patch", is_faulty)

    @TWINS
    def test_things_that_lines_name_differ_in_weight(self, explorer, is_faulty):
        weight = {"weight_grams": INTEGER | {"minimum": 1}}
        products = Collection("products", weight | {"name": TEXT}, methods=READ_AND_DELETE)
        line = object_of({"product_id": INTEGER, "quantity": NIGHTS}, "product_id", "quantity")

        def postage(booking):
            named = [products.items.get(each["product_id"]) for each in booking.get("lines", [])]
            weights = [each["weight_grams"] for each in named if each]
            return 500 + max(weights[:1] if is_faulty else weights, default=0)

        service = bookings({"lines": array_of(line)}, postage, products)
        check(explorer, service, "bookings.item-order", is_faulty)


class TestDiscounts:
    @TWINS
    @pytest.mark.parametrize(
        ("name", "says"),
        [("use_discount", ""), ("prepaid", "Takes 3% off."), ("student", "Reduces the price.")],
    )
    def test_a_switch_may_be_a_discount(self, explorer, name, says, is_faulty):
        service = with_flag(name, says, 300 if is_faulty else -300)
        check(explorer, service, f"bookings.further-discount.{name}", is_faulty)

    @pytest.mark.parametrize(
        ("name", "says"),
        [
            ("flexible", "Can be cancelled, but gets no discount."),
            ("drop_off", "At another station."),
            ("flexible", "Can be cancelled, and loses the saver discount."),
            ("shuttle", "Get picked up and dropped off at the airport, for 9 euros."),
            ("full_cover", "Reduces the excess to zero, for a fee."),
        ],
    )
    def test_a_switch_that_costs_money_is_no_discount(self, explorer, name, says):
        quiet(explorer, with_flag(name, says, 900))

    @staticmethod
    def with_two(both, says=""):
        """A coupon takes off 1000, and a member's discount 2000."""

        def price(booking):
            has = (booking.get("coupon") == "SPRING10", booking.get("member_discount", False))
            return 10_000 - (both if all(has) else 1000 * has[0] + 2000 * has[1])

        return bookings({"coupon": COUPON, "member_discount": described(FLAG, says)}, price)

    @pytest.mark.parametrize(
        ("both", "is_faulty"),
        [(3000, False), (2000, False), (1000, True)],
        ids=["added", "the-better-one", "the-worse-one"],
    )
    def test_a_second_discount_never_raises_the_total(self, explorer, both, is_faulty):
        check(explorer, self.with_two(both), "bookings.further-discount.coupon", is_faulty)

    @pytest.mark.parametrize(
        "says",
        [
            "A coupon replaces it.",
            "Does not stack with a coupon.",
            "Cannot be combined with a coupon.",
            "Ignored if a coupon is given.",
        ],
    )
    def test_one_discount_may_take_the_place_of_another(self, explorer, says):
        check(explorer, self.with_two(1000, says), "bookings.further-discount.coupon")


class TestQuotes:
    PROMISE = "Gives the total that a booking would have."

    @staticmethod
    def quoted(method, says, error):
        """A booking costs `error(booking)` more than its quote."""
        inputs = {"nights": NIGHTS, "breakfast": described(FLAG, "Adds breakfast.")}
        inputs["coupon"] = COUPON

        def price(asked):
            usual = 5000 * int(asked.get("nights", 1))
            has_breakfast = asked.get("breakfast") in (True, "true")
            return usual + 900 * has_breakfast - 1000 * (asked.get("coupon") == "SPRING10")

        service = bookings(inputs, lambda booking: price(booking) + error(booking))
        service.require("POST /bookings", "nights")
        asks = {"body": object_of(inputs, "nights")}
        if method == "GET":
            asks = {"parameters": query_of(inputs, "nights")}
        service.serve(
            f"{method} /quote",
            operation_of(object_of(TOTAL), description=says, **asks),
            lambda request, _: Reply(200, {"total": price(request.body or request.query)}),
        )
        return service

    @pytest.mark.parametrize("method", ["GET", "POST"])
    @pytest.mark.parametrize("wrong_with", ["", "nights", "breakfast", "coupon"])
    def test_a_thing_costs_what_was_quoted(self, explorer, method, wrong_with):
        service = self.quoted(method, self.PROMISE, lambda each: 7 * bool(each.get(wrong_with)))
        check(explorer, service, "bookings.as-quoted.quote", bool(wrong_with))

    @pytest.mark.parametrize(
        "says",
        [
            "An estimate.",
            "An estimate, which may not match the final total.",
            "Takes the same fields as a booking. The booking fee is not included.",
        ],
    )
    def test_a_quote_that_promises_nothing_gives_a_question(self, explorer, says):
        outcome = quiet(explorer, self.quoted("POST", says, lambda _: 250))
        assert "quoted" in outcome.relation(pattern="as-quoted", verdict="inconclusive")["question"]


class TestFormulas:
    @staticmethod
    def adding_up(total, of_total="", of_create=""):
        """Nothing in the names of the parts implies a formula."""

        def price(booking):
            parts = {"lodging": 5000 * booking.get("nights", 1), "cleaning": 1200, "rebate": 300}
            return parts | {"total": total(sum(parts.values()) - 2 * parts["rebate"])}

        shown = dict.fromkeys(["lodging", "cleaning", "rebate"], INTEGER)
        shown["total"] = described(INTEGER, of_total)
        service = bookings({"nights": NIGHTS}, price, shown=shown)
        service.operation("POST /bookings")["description"] = of_create
        return service

    @TWINS
    @pytest.mark.parametrize(
        "prose",
        [
            {"of_total": "What the guest pays: `lodging` + `cleaning` - `rebate`."},
            {"of_total": "Output only. Computed as lodging plus cleaning minus rebate."},
            {"of_total": "Lodging plus cleaning less rebate, never below zero."},
            {"of_create": "Books a stay. The total is lodging plus cleaning less rebate."},
        ],
        ids=["after-a-colon", "computed-as", "never", "in-the-operation"],
    )
    def test_a_formula_is_read_from_prose(self, explorer, prose, is_faulty):
        service = self.adding_up(lambda due: due + 600 * is_faulty, **prose)
        check(explorer, service, "bookings.totals-add-up.total", is_faulty)

    @pytest.mark.parametrize(
        "says",
        [
            "If nothing else applies: lodging plus cleaning less rebate.",
            "Lodging plus cleaning less rebate, or the minimum charge.",
            "Lodging plus cleaning less rebate, never below the minimum charge of 9000.",
            "Above the minimum charge: lodging plus cleaning less rebate.",
        ],
    )
    def test_a_formula_with_a_condition_is_not_held_against_it(self, explorer, says):
        quiet(explorer, self.adding_up(lambda due: max(due, 9000), says))


@TWINS
def test_a_fee_that_the_parent_may_leave_out_is_set(explorer, is_faulty):
    races = Collection("races", {"name": TEXT, "crew_fee": INTEGER}, methods=READ_AND_DELETE)
    total = described(INTEGER, "crew_count times the race's crew fee at the time of entry.")

    def bill(entry):
        fee = races.items[entry["_parent"]].get("crew_fee", 0)
        entry["total"] = fee * (1 if is_faulty else entry.get("crew_count", 1))

    fields = {"title": TEXT, "crew_count": NIGHTS}
    entries = Collection("entries", fields, {"total": total}, READ_AND_DELETE, races, on_write=bill)
    check(explorer, Service(races, entries), "races.entries.totals-add-up.total", is_faulty)


def test_a_thing_that_cannot_be_deleted_is_cancelled_to_free_its_place(explorer):
    rooms = Collection("rooms", {"name": TEXT}, methods=READ_AND_DELETE)
    shown = TOTAL | {"status": choice_of("booked", "cancelled")}
    service = bookings(
        {"room_id": INTEGER, "nights": NIGHTS},
        lambda booking: {"total": 100 * booking.get("nights", 1), "status": "booked"},
        rooms,
        shown=shown,
        methods=("GET",),
    )
    service.require("POST /bookings", "room_id")
    stock = service.collections[0]

    def taken(new):
        same = [x for x in stock.items.values() if x.get("room_id") == new.get("room_id")]
        return "the room is taken" if any(x["status"] == "booked" for x in same) else None

    def cancel(request, _):
        booking = item_of(stock, request)
        return Reply(204) if booking and not booking.update(status="cancelled") else Reply(404)

    stock.refusal = taken
    service.serve("POST /bookings/{id}/cancel", operation_of(), cancel)
    check(explorer, service, "bookings.more-costs-more.nights")
