import re

import pytest
from litestar import Litestar
from litestar.exceptions import NotFoundException
from litestar.testing import TestClient

from lettrine.messages.ids import new_id
from lettrine.web.assets import Assets, assets
from lettrine.web.routes import not_found_page, page_routes

PAGES = ["/", "/games/any", "/games/any/replay", "/replay", "/no/such/page"]
PAGES += ["/sign-in", "/sign-up", "/account", "/players/any", "/leaderboards", "/rules"]
PAGES += ["/duplicates", "/duplicates/any", "/duplicates/any/projector", "/duplicates/any/replay"]
PAGES += ["/tournaments", "/tournaments/any", "/clubs", "/clubs/any"]
PAGES += ["/study", "/analysis", "/puzzles", "/puzzles/any", "/entered-games/any"]
PAGES += ["/words", "/training", "/settings", "/devices", "/operator"]


@pytest.fixture
def client():
    handlers = {NotFoundException: lambda request, _: not_found_page(request)}
    with TestClient(Litestar(page_routes(), exception_handlers=handlers, logging_config=None)) as client:
        yield client


def language_of(response) -> str:
    return re.search(r'<html lang="(\w+)">', response.text)[1]


def addresses_in(response) -> list[str]:
    return re.findall(r'(?:src|href)="([^"]+)"', response.text)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("de,en;q=0.5,FR;q=0.7", "fr"),
        ("en-GB,fr;q=0.9", "en"),
        ("fr;q=0", "en"),
        ("de", "en"),
        ("", "en"),
        (";;q=x,fr;q=nan,,", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, header, language):
    assert language_of(client.get("/", headers={"Accept-Language": header})) == language


def test_the_switch_overrides_the_browser_from_then_on(client):
    client.headers["Accept-Language"] = "en"
    switched = client.get("/games/abc?language=fr")
    assert (switched.url.path, switched.url.query) == ("/games/abc", b"")
    assert "Vos parties</h2>" in client.get("/").text


def test_the_switch_keeps_the_code_of_a_clubs_link(client):
    assert client.get("/clubs/abc?language=fr&code=x%26y").url.query == b"code=x%26y"


def test_an_unknown_language_is_ignored(client):
    response = client.get("/?language=../xx", headers={"Cookie": "language=../xx"})
    assert (response.status_code, language_of(response)) == (200, "en")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_needs_nothing_inline_and_nothing_from_elsewhere(client, page):
    response = client.get(page)
    directives = [part.split() for part in response.headers["Content-Security-Policy"].split(";")]
    assert ["default-src", "'none'"] in directives
    assert {source for _, *sources in directives for source in sources} == {"'self'", "'none'"}
    assert not re.search(
        r"<style|\sstyle=|\son[a-z]+=|<script(?![^>]*(src=|application/json))", response.text
    )
    for address in addresses_in(response):
        assert re.match(r"/(?!/)|[?#]", address)
        assert client.get(address if address[0] == "/" else page + address).status_code == 200


@pytest.mark.parametrize("address", ["/no/such/page", "/static/x/no.js", "/static/x/%2e%2e/routes.py"])
def test_an_unknown_address_gets_a_page_in_the_visitors_language(client, address):
    response = client.get(address, headers={"Accept-Language": "fr"})
    assert response.status_code == 404
    assert "<h1>Cette page n’existe pas</h1>" in response.text


def test_a_file_is_compressed_only_for_those_who_ask(client):
    address = assets().url("js/pages/game.js")
    packed = client.get(address, headers={"Accept-Encoding": "br, gzip"})
    plain = client.get(address, headers={"Accept-Encoding": "gzip;q=0"})
    assert packed.headers["Content-Type"].startswith("text/javascript")
    assert packed.content == plain.content
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded == len(plain.content)


@pytest.mark.parametrize("address", ["/", "/static/any/css/site.css"])
def test_what_the_browser_holds_is_not_sent_again(client, address):
    again = client.get(address, headers={"If-None-Match": client.get(address).headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert client.get(address, headers={"If-None-Match": 'W/"older"'}).status_code == 200


def test_only_this_releases_files_are_kept_for_good(client):
    assert "immutable" in client.get(assets().url("css/site.css")).headers["Cache-Control"]
    assert client.get("/static/another/css/site.css").headers["Cache-Control"] == "no-cache"


def test_a_change_to_any_file_moves_them_all(tmp_path):
    (tmp_path / "a.js").write_text('import { b } from "./b.js";')
    (tmp_path / "b.js").write_text("export const b = 1;")
    before = Assets(tmp_path).url("a.js")
    (tmp_path / "b.js").write_text("export const b = 2;")
    assert Assets(tmp_path).url("a.js") != before


def test_a_change_to_what_a_page_bundles_moves_the_files_too(tmp_path):
    page = tmp_path / "page.html"
    page.write_text('{% set styles = ["a"] %}')
    before = Assets(tmp_path, [page]).bundle_url("page.css")
    page.write_text('{% set styles = ["a", "b"] %}')
    assert Assets(tmp_path, [page]).bundle_url("page.css") != before


def test_a_bundle_holds_its_pages_files_and_names_its_map(client):
    styles = client.get(assets().bundle_url("sign_in.css")).text
    assert (".credentials {" in styles, ".button {" in styles, ".board {" in styles) == (True, True, False)
    script = client.get(assets().bundle_url("sign_in.js"))
    source_map = client.get(script.url.join(script.text.rpartition("sourceMappingURL=")[2].strip())).json()
    assert source_map["sections"][-1]["map"]["sources"] == [assets().url("js/pages/sign_in.js")]


@pytest.mark.parametrize("name", ["no.js", "game.html", "game", "not_found.js", "parts.js", "game/aids.css"])
def test_only_a_page_has_bundles(client, name):
    assert client.get(assets().bundle_url(name)).status_code == 404


def test_a_shared_games_tokens_come_back_only_for_that_game(client):
    ours, other = (f"/games/{new_id()}/seats" for _ in range(2))
    seats = {"tokens": ["a_1-x", "b_2"]}
    assert client.put(ours, json=seats).status_code == 204
    assert (client.get(ours).json(), client.get(other).json()) == (seats, {"tokens": []})
    assert client.get(ours).headers["Cache-Control"] == "no-store"
    client.delete(ours)
    assert client.get(ours).json() == {"tokens": []}

    cookie = client.put(ours, json=seats, headers={"Origin": "https://a.test"}).headers["Set-Cookie"]
    assert {"HttpOnly", "Secure", "SameSite=strict"} <= set(cookie.split("; "))


@pytest.mark.parametrize("tokens", [["a; Path=/"], ["a\n"], ["a.b"], [""], ["a" * 129], ["a"] * 5, "a"])
def test_only_tokens_go_into_the_cookie(client, tokens):
    refused = client.put(f"/games/{new_id()}/seats", json={"tokens": tokens})
    assert (refused.status_code, "Set-Cookie" in refused.headers) == (400, False)
