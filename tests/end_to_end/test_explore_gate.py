"""From exploring the shop to a red build: by `run`, and by ctest."""

from xml.etree import ElementTree

import pytest
from harness import SOURCE_DIR, run
from model_service import Model, call, check, proposing, relation
from shop_client import DOCUMENT_PATH, running
from test_explore_shop import SCOPES, USERS, explore

NOTE = "Two coupons of 10% and 20% take off as much as one of 30%."
SCOPE = (
    "--include-path=/coupons*",
    "--include-path=/orders",
    "--include-path=/orders/{number}",
    "--include-path=/products",
    "--include-path=/products/{id}",
    "--exclude-method=PUT",
    "--exclude-method=PATCH",
    "--settle=0.05",
)
FROM_THE_NOTE = "steps.discounts-add-up"
FROM_THE_ANSWER = "coupons.foreign-read.other"
# The faults that no rule can see, and the relation that must fail.
HIDDEN = {"discounts-do-not-add": FROM_THE_NOTE, "coupons-closed-to-others": FROM_THE_ANSWER}
IN_CTEST = (FROM_THE_NOTE, FROM_THE_ANSWER, "coupons.create-get")


def reading_the_note(question):
    if NOTE not in question.data["notes"] or "POST /orders - " not in question.data["operations"]:
        return proposing()
    items = [{"productId": "$a/id", "quantity": 1}]
    calls = [
        call("a", "POST /products", {"price": 1000}),
        call("b", "POST /coupons", {"percent": 10}),
        call("c", "POST /coupons", {"percent": 20}),
        call("d", "POST /coupons", {"percent": 30}),
        call("e", "POST /orders", {"items": items, "couponCodes": ["$b/code", "$c/code"]}),
        call("f", "POST /orders", {"items": items, "couponCodes": ["$d/code"]}),
    ]
    return proposing(relation("discounts add up", calls, check("e", "/total", "Eq", "$f/total")))


def shop_with(program, fault):
    return running(program("shop"), *([f"--fault={fault}"] if fault else []))


def environment_for(shop):
    identities = "\n".join(each.removeprefix("--identity=") for each in USERS)
    return {"MR_URL": shop.url, "MR_IDENTITY": identities, "MR_ALLOW_WRITES": 1}


def gate(explorer, shop, workers=1):
    flags = "--url", shop.url, "--allow-writes", "--workers", workers
    return explorer.call("run", DOCUMENT_PATH, *flags, *USERS, *SCOPE)


@pytest.fixture(scope="module")
def reviewed(program, new_explorer):
    """An explorer whose state folder has seen the clean shop, and a person."""
    explorer = new_explorer()
    with Model(analyst=[reading_the_note]) as model, shop_with(program, None) as shop:
        notes = "--notes", explorer.write("rules.md", NOTE)
        outcome = explore(explorer, shop, *SCOPE, *model.flag("analyst"), *notes).exits(0)
    assert outcome.relation(origin="model", verdict="pass")["id"] == FROM_THE_NOTE
    assert outcome.report["left_behind"] == []
    explorer.waited = explorer.call("review", "--list").exits(0).output
    explorer.call("review", "--answer", f"{FROM_THE_ANSWER}=yes", "--accept", "all").exits(0)
    return explorer


def test_money_a_models_relation_and_the_question_wait_for_a_person(reviewed):
    assert "RELATION  orders.totals-add-up.total\n" in reviewed.waited
    assert f"RELATION  {FROM_THE_NOTE}\n" in reviewed.waited
    assert f"{FROM_THE_ANSWER}\n  Should bob be able to read alice's coupons?" in reviewed.waited
    assert "0 waiting" in reviewed.call("review", "--list").output


@pytest.mark.parametrize("fault", ["discounts-do-not-add", "coupons-closed-to-others"])
def test_rules_alone_miss_the_fault(program, explorer, fault):
    with shop_with(program, fault) as shop:
        outcome = explore(explorer, shop, *SCOPE).exits(0)
    assert "orders.further-discount.couponCodes" in outcome.ids(verdict="pass")


@pytest.mark.parametrize("workers", [1, 4])
def test_run_is_green_on_the_clean_shop(program, reviewed, workers):
    with shop_with(program, None) as shop:
        outcome = gate(reviewed, shop, workers).exits(0)
    assert outcome.ids() == outcome.ids(verdict="pass") >= set(IN_CTEST)


@pytest.mark.parametrize("fault", HIDDEN)
def test_run_is_red_with_a_fault(program, reviewed, fault):
    with shop_with(program, fault) as shop:
        assert gate(reviewed, shop).exits(1).ids(verdict="fail") == {HIDDEN[fault]}


def name_in_ctest(relation_id):
    return "Api/Established.Holds/" + relation_id.replace(".", "_").replace("-", "_")


class TestCtest:
    @pytest.fixture(scope="class")
    def ctest(self, program, tmp_path_factory):
        """Gives ctest's exit status, its verdicts and its output."""
        folder, subject = tmp_path_factory.mktemp("ctest"), program("gate_subject")
        (folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.22)\nproject(gate NONE)\nenable_testing()\n"
            f'include("{SOURCE_DIR}/cmake/gtest_mr_discover_tests.cmake")\n'
            "add_executable(gate IMPORTED)\n"
            f'set_target_properties(gate PROPERTIES IMPORTED_LOCATION "{subject}")\n'
            "gtest_mr_discover_tests(gate)\n"
        )
        run("cmake", "-S", folder, "-B", folder / "build")

        def start(state, env, is_green, chosen=IN_CTEST):
            summary = folder / "ctest.xml"
            flags = "-j2", "--output-on-failure", "--output-junit", summary
            flags += "-R", "|".join(f"^{name_in_ctest(each)}$" for each in chosen)
            env = env | {"GATE_STATE": state}
            output = run(
                "ctest", *flags, cwd=folder / "build", env=env, status=0 if is_green else 8
            )
            cases = ElementTree.parse(summary).iter("testcase")
            statuses = {case.get("name"): case.get("status") for case in cases}
            return {each: statuses[name_in_ctest(each)] for each in chosen}, output

        return start

    def test_is_green_on_the_clean_shop(self, program, reviewed, ctest):
        with shop_with(program, None) as shop:
            statuses, _ = ctest(reviewed.state, environment_for(shop), is_green=True)
        assert statuses == dict.fromkeys(IN_CTEST, "run")

    @pytest.mark.parametrize("fault", HIDDEN)
    def test_is_red_with_a_fault(self, program, reviewed, ctest, fault):
        with shop_with(program, fault) as shop:
            statuses, output = ctest(reviewed.state, environment_for(shop), is_green=False)
        assert statuses == dict.fromkeys(IN_CTEST, "run") | {HIDDEN[fault]: "fail"}
        assert "follow-up" in output
        assert "alice-token" not in output

    def test_is_red_without_leave_to_write(self, program, reviewed, ctest):
        with shop_with(program, None) as shop:
            env = environment_for(shop) | {"MR_ALLOW_WRITES": 0}
            _, output = ctest(reviewed.state, env, is_green=False, chosen=[FROM_THE_NOTE])
        assert "set MR_ALLOW_WRITES=1" in output

    def test_is_red_without_relations(self, ctest, tmp_path):
        _, output = ctest(tmp_path, {}, is_green=False, chosen=["state-folder"])
        assert "run gtest-mr explore" in output

    def test_skips_a_known_fault(self, program, explorer, ctest):
        with shop_with(program, "link-skips-page") as shop:
            failed = explore(explorer, shop, *SCOPES["coupons"]).exits(1).relation(verdict="fail")
            explorer.call("review", "--known", failed["finding"]).exits(0)
            statuses, _ = ctest(explorer.state, environment_for(shop), True, [failed["id"]])
        assert statuses == {failed["id"]: "notrun"}
