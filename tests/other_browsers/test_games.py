"""What only a browser's own engine can get wrong: input, layout, storage, and the check of the draws."""

import itertools

from selenium.webdriver import Keys

from tests.other_browsers.window import Window
from tests.support.api import best_turn, guest
from tests.support.words import generator

LOBBY = "#home[data-stage=ready]"
CONTROLS = "#board, #rack, #play, #shuffle, #skip, #menu, #bag"


def test_a_whole_game_its_replay_and_its_fairness_check(window, server):
    window.open("/?language=fr")
    window.ready(LOBBY)
    window.photograph("lobby")
    window.press("#with-friend")
    window.fill("#name", "Chloé")
    window.photograph("dialog")
    window.press("#create")
    window.ready("#link")
    game, rival = window.game, guest(server, "שלום 🇫🇷")
    rival.join(game)
    window.fill("#chat-text", "Bonne chance" + Keys.ENTER)
    window.expect_text("#chat-lines", "Bonne chance")

    ways = itertools.cycle([Window.place_by_click, Window.place_by_drag, Window.place_by_typing])
    while (view := rival.view(game))["status"] == "playing":
        if view["to_move"] == view["seat"]:
            rival.take(game, best_turn(view))
        elif best := next_move(window, view):
            next(ways)(window, best.tiles)
            window.until(lambda best=best: window.read("#points") == [f"{best.score}"], "the move's score")
            window.photograph("game")
            window.keys(Keys.ENTER)
        else:
            window.press("#skip")
            window.press("#skip-dialog [value=yes]")
        window.until(lambda view=view: len(window.read("#history li")) > view["turn"], "the turn")

    scores = [player["score"] for player in view["players"]]
    window.find("#final-score-dialog[open]")
    window.photograph("final-score")
    assert (view["bag"], window.board, window.scores) == (0, view["board"], scores)

    window.press("#final-score-to-replay")
    window.ready("#replay[data-stage=ready]")
    window.press("#first")
    window.expect_count("#board .tile", 0)
    window.keys(Keys.ARROW_RIGHT)
    window.find("#board .tile")
    window.press("#last")
    window.until(lambda: (window.board, window.scores) == (view["board"], scores), "the last position")
    window.photograph("replay")

    window.find("#replay[data-verdict=proved]")
    window.press("#show-fairness")
    assert window.read("#checks li", "all => all.map(each => each.dataset.state)") == ["passed"] * 7
    window.photograph("fairness")

    # The check must be able to fail: this browser now recalls another commitment.
    window.driver.execute_script(
        """const saved = JSON.parse(localStorage[arguments[0]]);
        localStorage[arguments[0]] = JSON.stringify({ ...saved, commitment: "0".repeat(64) });""",
        f"lettrine.game.{game}",
    )
    window.driver.refresh()
    window.ready("#replay[data-verdict=failed]")


def test_a_shared_game_fits_a_narrow_window_and_outlasts_the_browsers_storage(window):
    window.resize(500, 860)
    window.open("/?language=en")
    window.ready(LOBBY)
    window.press("#on-device")
    window.fill("#sharer-1", "Ada")
    window.fill("#sharer-2", "Bo" + Keys.ENTER)
    window.ready("#show-rack:enabled")
    window.press("#show-rack")
    window.find("#rack .tile")
    rack = window.rack
    window.photograph("narrow")
    assert window.outside_the_window(CONTROLS) == []
    assert window.errors() == []

    window.erase_storage()
    window.open("/")
    window.press("#my-games a")
    window.ready("#show-rack:enabled")
    window.press("#show-rack")
    window.find("#rack .tile")
    assert window.rack == rack

    window.press("#show-aids")
    window.fill("#word", "porte-clé" + Keys.ENTER)
    window.expect_text("#aids-dialog .problem", "no hyphen")
    window.photograph("word-checker")
    window.press("#aids-dialog .close")

    window.press("#swap")
    for slot in (1, 2):
        window.press(f"#swap-tiles .slot:nth-child({slot})")
    window.keys(Keys.ENTER)
    window.expect_text("#history", "swapped 2 tiles")


def test_no_other_page_is_wider_than_its_window(window, server):
    window.resize(500, 860)
    for address in (
        "/rules",
        "/leaderboards",
        "/sign-in",
        "/sign-up",
        "/replay",
        "/study",
        f"/players/{guest(server).id}",
    ):
        window.open(address)
        window.ready("#me[data-known]")
        window.photograph(address.split("/")[1])
        assert window.read("html", "([page]) => page.scrollWidth - page.clientWidth") == 0, address


def next_move(window, view):
    window.find("#skip:enabled")
    return generator("fr").best(window.board, window.rack, "fr", view["rules"]["seven_tile_bonus"])
