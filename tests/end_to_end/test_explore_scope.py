"""An include or exclude that matches no operation is an error."""

import pytest
from explorer import ALICE
from quirky_service import Collection, Service


@pytest.fixture(scope="module")
def document():
    service = Service(Collection(), Collection("cards"))
    service.describe("GET /v2/tips/")
    service.server_close()
    return service.document


@pytest.mark.parametrize(
    ("flag", "glob", "nearest"),
    [
        ("--exclude-path", "/api/notes*", "/notes*"),
        ("--exclude-path", "http://127.0.0.1/api/cards", "/cards"),
        ("--exclude-path", "/Cards", "/cards"),
        ("--exclude-path", "cards", "/cards"),
        ("--exclude-path", "/cards/", "/cards"),
        ("--exclude-path", "/cards/17", "/cards/{id}"),
        ("--exclude-path", "/cards/{cardId}", "/cards/{id}"),
        ("--include-path", "/tips", "/v2/tips/"),
        ("--include-path", "/crads", "/cards"),
        ("--exclude-method", "DELTE", "DELETE"),
        ("--include-tag", "Card*", "cards"),
        ("--exclude-operation-id", "postCards", "post-cards"),
    ],
)
def test_it_is_named_with_the_nearest_match(explorer, document, flag, glob, nearest):
    output = explorer.plan(document, flag, "*", flag, glob).exits(2).output
    mistake, _, remedy = output.partition(" matches no operation; ")
    assert mistake == f'gtest-mr: {flag} "{glob}"'
    assert f'"{nearest}"' in remedy


def test_each_one_of_a_config_is_named_and_nothing_is_sent(explorer):
    config = explorer.write("config.json", {"exclude_path": "/api/*", "include_tag": "cards"})
    with Service(Collection(methods=("GET", "DELETE"))) as service:
        explorer.explore(service).exits(0)
        service.log.clear()
        spec, *flags = *explorer.aimed_at(service), *ALICE, "--allow-writes", "--config", config
        for words in (("explore", spec), ("run", spec), ("replay", "notes.create-get")):
            output = explorer.call(*words, *flags).exits(2).output
            assert '--exclude-path "/api/*"' in output
            assert '--include-tag "cards"' in output
    assert service.log == []
