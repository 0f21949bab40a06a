"""What every page must be: translated, within its window, and proof against odd names."""

import re

import pytest
from playwright.sync_api import expect

from lettrine.web.languages import LANGUAGES
from tests.browser.visitor import DESKTOP, PHONE, SIDEWAYS, move
from tests.support.api import guest, my_turn_or_the_end, turn

# Every word on the page, seen or not, with the labels that only screen readers get.
READ_TEXTS = r"""root => [...(root ?? document.body).querySelectorAll(":not(noscript, script)")]
    .flatMap(element => [
        ...[...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data),
        ...["aria-label", "title", "placeholder"].map(name => element.getAttribute(name) ?? ""),
    ])
    .map(text => text.replace(/[\u2068\u2069]/g, "").trim())
    .filter(text => /[a-z]{2}/.test(text) && !/^\w, \d+ points?$|^\d+\smin/.test(text))"""
SAME_IN_BOTH = {"Lettrine", "ettrine", "Ada", "Bo", "1. Bo", "2. Ada", "Club", "Total", "Expert"}
SAME_IN_BOTH |= {*LANGUAGES.values(), "Duplicate", "Clubs", "Menu"}
SAME_IN_BOTH |= {"Analyse"}  # It is also the French for "Review".

FIND_OVERFLOW = """selectors => selectors.filter(selector => {
    const { width, left, top, right, bottom } = document.querySelector(selector).getBoundingClientRect();
    return !width || Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5;
})"""


def test_no_english_is_left_on_a_french_page(visit, deal):
    game, ada, bo = deal
    ada.take(game, turn("move", 0, tiles=move("8G", "BOX")))
    bo.take(game, turn("swap", 1, tiles="UU"))
    ada.take(game, turn("skip", 2))
    readers = [visit(ada, locale=locale) for locale in ("en-GB", "fr-FR")]

    def shared_texts():
        english, french = (set(reader.page.evaluate(READ_TEXTS)) for reader in readers)
        return (english & french) - SAME_IN_BOTH

    for reader in readers:
        reader.lobby()
    # Other tests' players are in these parts, under names that no language changes.
    named = [readers[0].page.locator(part).evaluate(READ_TEXTS) for part in ("#watchable", "#in-play")]
    assert shared_texts().difference(*named) == set()
    for address, ready in (
        ("/sign-up", "#sign-up:enabled"),
        ("/account", "#account"),
        ("/rules", "#me[data-known]"),
        (f"/players/{bo.id}", "#profile"),
    ):
        for reader in readers:
            reader.page.goto(address)
            expect(reader.page.locator(ready)).to_be_visible()
        assert shared_texts() == set()
    for reader in readers:
        reader.open(game)
    assert shared_texts() == set()
    ada.take(game, turn("resign", 3))
    for reader in readers:
        reader.expect_stage("finished")
    assert shared_texts() == set()


def test_the_switch_changes_the_language_and_keeps_the_game(visit, deal):
    game, player, _ = deal
    ada = visit(player).open(game)
    ada.choose(ada.page.get_by_role("link", name="Français"))
    expect(ada.status).to_contain_text("À vous de jouer")
    assert ada.page.url.endswith(game)


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, DESKTOP], ids=["upright", "sideways", "desktop"])
def test_a_game_fits_its_window_whatever_the_names(visit, server, device):
    names = ["W" * 32, "<img src=x onerror=alert(1)>", "שלום עולם", "é" * 32]
    players = [guest(server, name) for name in names]
    game = players[0].create(lexicon="fr", seats=4)
    for player in players:
        player.join(game)
    reader = visit(players[0], locale="fr-FR", **device).open(game)
    players[1].take(game, turn("resign", 0))

    expect(reader.status).to_contain_text(names[1])
    expect(reader.page.locator(".player .name")).to_contain_text(names)
    main = "#notify-me" if reader.page.get_attribute("#game", "data-idle") == "true" else "#play"
    parts = ["#board", "#rack", main, "#shuffle", "#skip", "#menu", "#bag", ".player:last-child"]
    expect(reader.page.locator(main)).to_be_visible()
    assert reader.page.evaluate(FIND_OVERFLOW, parts) == []
    size = reader.page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert size == list(device["viewport"].values())
    assert reader.square(0, 0).bounding_box()["width"] >= 24


def test_a_link_to_no_game_says_so(visit):
    lost = visit()
    lost.expected_errors.append("status of 404")
    lost.page.goto("/games/nothing")
    expect(lost.page.get_by_role("heading", name="There is no such game")).to_be_visible()
    expect(lost.banner).to_be_hidden()


def test_a_page_whose_script_does_not_come_offers_to_reload(visit, deal):
    game, player, _ = deal
    ada = visit(player, cold=True)
    ada.expected_errors.append("ERR_FAILED")
    ada.page.route("**/bundles/game.js", lambda route: route.abort())
    ada.page.goto(f"/games/{game}")

    ada.page.locator("#stalled").evaluate("banner => banner.getAnimations()[0].finish()")
    ada.page.unroute_all()
    ada.press(ada.page.get_by_role("link", name="Reload"))

    ada.expect_stage("playing")
    expect(ada.page.locator("#stalled")).to_have_count(0)


@pytest.mark.parametrize(
    ("lack", "locale", "title"),
    [
        ("delete AbortSignal.timeout", "en-GB", "This browser is too old"),
        ("CSS.supports = test => !test.includes(':has')", "fr-FR", "Ce navigateur est trop ancien"),
    ],
    ids=["Safari 15", "Firefox 115"],
)
def test_a_browser_that_is_too_old_is_told_so_and_nothing_else(visit, lack, locale, title):
    old = visit(locale=locale)
    old.expected_errors.append("This browser is too old")
    old.page.add_init_script(lack)
    asked = old.record_requests("/me")
    for address in ("/", "/games/any"):
        old.page.goto(address)
        expect(old.page.locator("body > :visible")).to_have_text([re.compile(f"{title}.*Safari 16", re.S)])
    assert asked == []


def test_a_french_bot_has_its_whole_name_in_the_history(visit, server):
    player = guest(server)
    game = player.create(lexicon="fr", bots=["casual"])
    player.join(game)
    view = my_turn_or_the_end(player, game)
    player.take(game, turn("skip", view["turn"]))
    name = visit(player, locale="fr-FR").open(game).history.locator(".name", has_text="Robot").first

    assert name.evaluate(
        "name => [name.scrollWidth - name.clientWidth, name.scrollHeight - name.clientHeight]"
    ) == [0, 0]
