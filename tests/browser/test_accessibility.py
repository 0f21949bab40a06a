"""axe-core's rules for WCAG 2.2 AA, on every page and dialog, in both themes and both languages."""

import pytest
from playwright.sync_api import expect

from lettrine.rules.board import Tile
from lettrine.web.shell import templates
from tests.browser.axe import violations
from tests.browser.replayer import Replayer
from tests.browser.visitor import DESKTOP, PHONE, move
from tests.support.accounts import account, won
from tests.support.api import guest, turn

ENGINE_MS = 120_000
# The squares are most of the cost of a check, so they are checked once for each look that they have.
SQUARES = "#board .grid"

everywhere = pytest.mark.parametrize(
    "device",
    [DESKTOP | {"locale": "en-GB"}, PHONE | {"locale": "fr-FR"}],
    ids=["english-desktop", "french-phone"],
)


def violations_of_dialogs(visitor):
    """Open each dialog of the page in turn, with whatever it holds by now."""
    found = []
    for dialog in visitor.page.locator("dialog:has(h2)").all():
        dialog.evaluate("dialog => dialog.showModal()")
        found += violations(visitor)
        dialog.evaluate("dialog => dialog.close()")
    return found


def test_axe_can_fail(visit):
    reader = visit().lobby()
    reader.page.evaluate("document.querySelector('h1').style.color = '#222'")
    assert [each.split()[:3] for each in violations(reader)] == [["dark:", "color-contrast", "h1"]]


@everywhere
def test_the_pages_around_the_games(visit, server, deal, device):
    player = account(server)
    won(server, player, account(server))
    player.join(player.create())
    turns = [{"type": "move", "tiles": move("8G", "BOX"), "note": "Safe"}]
    entered = {"players": ["Ada", "Bo"], "turns": turns}
    player.request("PUT", "/me/entered-games/ours", json=entered).raise_for_status()
    server.wait_until_archived()
    reader = visit(player, **device)
    reader.expected_errors.append("status of 40[49]")
    pages = {
        "home.html": ("/", "#my-games a"),
        "rules.html": ("/rules", "#me[data-known]"),
        "settings.html": ("/settings", "#zoom:enabled"),
        "leaderboards.html": ("/leaderboards", "#leaders ol, #leaders .empty"),
        "player.html": (f"/players/{player.id}", ".rating-chart"),
        "account.html": ("/account", "#account"),
        "devices.html": ("/devices", "#devices .row"),
        "operator.html": ("/operator", "#refused"),
        "file.html": ("/replay", "#past a"),
        "game.html": ("/games/nothing", "#missing"),
        "replay.html": (f"/games/{deal[0]}/replay", ".lost:visible"),
        "duplicates.html": ("/duplicates", "#standings > *"),
        "room.html": ("/duplicates/nothing", "#missing"),
        "projector.html": ("/duplicates/nothing/projector", "#missing"),
        "room_replay.html": ("/duplicates/nothing/replay", "#missing"),
        "tournaments.html": ("/tournaments", "#new"),
        "tournament.html": ("/tournaments/nothing", "#missing"),
        "clubs.html": ("/clubs", "#new"),
        "club.html": ("/clubs/nothing", "#missing"),
        "study.html": ("/study", "#entered a"),
        "entered_game.html": ("/entered-games/ours", "#lines li"),
        "analysis.html": ("/analysis", "#word"),
        "puzzles.html": ("/puzzles/daily", "#rack .tile"),
        "words.html": ("/words#lexicon=en&kind=hooks&letters=RAT", "#found button"),
        "training.html": ("/training", "#wishes"),
        "not_found.html": ("/nowhere", ".lost"),
        "sign_in.html": ("/sign-in", "#sign-in:enabled"),
        "sign_up.html": ("/sign-up", "#sign-up:enabled"),
    }
    parts = {"base.html", "parts.html"}
    assert {name for name in templates("en").list_templates() if "/" not in name} == {*pages, *parts}

    for name, (address, ready) in pages.items():
        if name == "sign_in.html":
            reader.page.context.clear_cookies()
        reader.page.goto(address)
        expect(reader.page.locator(ready).first).to_be_visible()
        expect(reader.page.locator("#stalled")).to_have_count(0)
        assert violations(reader, without=SQUARES) == [], name
        if name == "entered_game.html":
            # The dialog that asks for a confirmation has no text until then.
            reader.press("#erase")
            reader.keys("Escape")
        if name in ("home.html", "account.html", "entered_game.html"):
            assert violations_of_dialogs(reader) == [], name


@everywhere
def test_a_game_from_its_invitation_to_its_review(visit, server, deal, device):
    game, ada, bo = deal
    reader = visit(ada, **device)
    assert violations(reader.open(guest(server).create())) == []
    assert violations(reader.share_device("Ada", "Bo"), without=SQUARES) == []

    ada.take(game, turn("move", 0, tiles=move("8G", "BOXy")))
    bo.take(game, turn("swap", 1, tiles="UU"))
    bo.post(f"/games/{game}/chat", {"text": "Bravo"}).raise_for_status()
    reader.open(game).place_by_tap([Tile(0, 0, "T")])
    reader.play()
    expect(reader.status).to_have_attribute("data-tone", "refusal")
    expect(reader.page.locator("#chat-lines li")).to_be_attached()
    assert violations(reader) == []
    reader.press("#menu summary")
    assert violations(reader, without=SQUARES) == []
    reader.keys("Escape")
    for opener in ("#swap", "#show-aids"):
        reader.press(opener)
        expect(reader.dialog).to_be_visible()
        reader.keys("Escape")
    bo.take(game, turn("resign", 2))
    expect(reader.dialog.locator("table")).to_be_visible()
    reader.keys("Escape")
    assert violations(reader, without=SQUARES) + violations_of_dialogs(reader) == []

    Replayer(reader).open(f"/games/{game}/replay")
    for pane, ready in (("sheet", "#lines li"), ("fairness", "#checks li"), ("review", "#accuracies li")):
        reader.press(f"#show-{pane}")
        expect(reader.page.locator(ready).first).to_be_visible(timeout=ENGINE_MS)
        assert violations(reader, without=None if pane == "sheet" else SQUARES) == [], pane
    for button, ready in (("retry", "#rack"), ("give-up", "#choices"), ("to-analysis", "#candidates button")):
        reader.press(f"#{button}")
        expect(reader.page.locator(ready).first).to_be_visible(timeout=ENGINE_MS)
        assert violations(reader, without=SQUARES) == [], button
