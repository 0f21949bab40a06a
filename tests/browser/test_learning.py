"""Trying a reviewed turn again, puzzles, the analysis board, and games entered by hand."""

import re

import pytest
from playwright.sync_api import expect

from lettrine.rules.board import Tile
from lettrine.rules.notation import tiles_of
from tests.browser.replayer import Replayer
from tests.browser.test_pages import FIND_OVERFLOW
from tests.browser.visitor import DESKTOP, PHONE, move, sentence
from tests.support.api import guest, turn

ENGINE_MS = 120_000

by_touch_and_by_keyboard = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "keyboard"])


def activate(visitor, selector):
    """Press a control: by finger on a phone, and otherwise with Tab and Enter alone."""
    expect(visitor.page.locator(selector)).to_be_visible()
    if visitor.touch:
        visitor.press(selector)
    else:
        visitor.tab_to(selector)
        visitor.keys("Enter")


def play(visitor, tiles):
    tiles = sorted(tiles, key=lambda tile: (tile.row, tile.col))
    if visitor.touch:
        if visitor.trial:
            visitor.press("#recall")
        visitor.place_by_tap(tiles)
        visitor.play()
    else:
        visitor.place_by_typing(tiles)
        visitor.keys("Enter")


@by_touch_and_by_keyboard
def test_a_lost_game_leads_to_my_worst_turn_which_i_try_again(visit, deal, device):
    game, ada, bo = deal
    ada.take(game, turn("move", 0, tiles=move("8H", "It")))
    bo.take(game, turn("skip", 1))
    loser = visit(ada, **device).open(game)
    ada.take(game, turn("resign", 2))
    activate(loser, "#final-score-to-review")

    page, advice = loser.page, loser.page.locator("#advice")
    expect(advice).to_contain_text(re.compile(r"Turn 1 cost about \d+ points"), timeout=ENGINE_MS)
    expect(page.locator("#reviewing")).to_be_hidden(timeout=ENGINE_MS)
    assert page.evaluate(FIND_OVERFLOW, ["#board", "#advice", "#retry", "#show-answer"]) == []
    review = ada.post(f"/games/{game}/review", {}).json()
    expect(page.locator("#accuracies b")).to_have_text([f"{p['accuracy']:.0%}" for p in review["players"]])
    expect(page.locator("#chart-value")).to_have_text(f"{review['turns'][0]['win_chance']:.0%}")
    expect(page.locator("#choices button")).to_have_count(0)

    activate(loser, "#retry")
    assert (sorted(loser.rack), set("".join(loser.board))) == (sorted("?TOIBIX"), {"."})
    assert page.evaluate(FIND_OVERFLOW, ["#board", "#status", "#rack", "#play"]) == []
    play(loser, tiles_of(loser.board, "8H", "XB"))
    expect(loser.status).to_contain_text("XB is not in the lexicon.")
    play(loser, tiles_of(loser.board, "8H", "TO"))
    expect(loser.status).to_contain_text("Better than in the game!", timeout=ENGINE_MS)
    best = review["turns"][0]["choices"][0]
    play(loser, [Tile(**tile) for tile in best["tiles"]])
    expect(advice).to_contain_text(f"Well done: that is the best move! {best['word'].upper()} at")
    expect(page.locator("#choices [aria-pressed=true]")).to_contain_text(best["word"].upper())


def test_a_try_of_more_value_still_loses_the_chances_that_it_gives_up(load_modules):
    run = load_modules("review/loss")
    best, greedy = {"equity": 30, "win_chance": 0.6}, {"equity": 34, "win_chance": 0.55}

    def loss(played_equity, method):
        turn = {"choices": [best], "played": {"equity": played_equity, "win_chance": 0.5}, "equity_lost": 20}
        return run("return js.lossOf(...input)", [turn, greedy, best, method])

    assert loss(32, "simulation") == pytest.approx(10)
    assert loss(10, "simulation") == pytest.approx(4.25)
    assert loss(10, "equity") == 0


@by_touch_and_by_keyboard
def test_the_puzzle_of_the_day_is_solved_and_the_next_given_up(visit, server, device):
    scout = guest(server)
    daily = scout.get("/puzzles/daily", language="fr").json()
    answer = scout.post(f"/puzzles/{daily['id']}/attempts", {"id": "look"}).json()["answer"]

    solver = visit(locale="fr-FR", **device).lobby()
    page = solver.page
    expect(page.locator("#daily-rack .tile")).to_have_count(7)
    activate(solver, "#daily-puzzle")
    expect(solver.status).to_contain_text("Trouvez le meilleur coup")
    assert (solver.board, solver.rack) == (daily["board"], daily["rack"])
    assert page.evaluate(FIND_OVERFLOW, ["#board", "#rack", "#play"]) == []
    play(solver, [Tile(**tile) for tile in answer["tiles"]])
    expect(solver.status).to_contain_text("Bravo")
    expect(page.locator("#outcome")).to_contain_text(re.compile(r"\(\+\d+\)"))

    activate(solver, "#next-puzzle")
    expect(page).not_to_have_url(re.compile(daily["id"]))
    activate(solver, "#give-up")
    expect(page.locator("#own-count")).to_have_text("1/2")
    shown = solver.trial
    page.reload()
    expect(solver.status).to_contain_text("Le meilleur coup était")
    assert solver.trial == shown != []


def test_a_position_is_set_up_played_on_and_shared(visit):
    reader = visit(locale="fr-FR")
    reader.expected_errors.append("status of 422")
    page = reader.page
    page.goto("/analysis")
    reader.press(reader.square(0, 0))
    page.keyboard.type("mai(s)on\n")
    page.fill("#own-rack", "zébrent")
    reader.press("#analyse")
    expect(reader.status).to_contain_text("aucune sur la case centrale")
    reader.press("#clear-board")
    page.fill("#square", "H4")
    page.fill("#word", "mai(s)on")
    reader.press("#analyse")

    first = page.locator("#candidates button").first
    expect(first).to_be_visible(timeout=ENGINE_MS)
    assert (reader.board[7], reader.rack) == ("...MAIsON......", "ZEBRENT")
    reader.write("4H MER")
    reader.keys("Enter")
    expect(page.locator("#candidates button", has_text="votre essai")).to_contain_text("MER")
    reader.press("#play-on")
    expect(reader.status).to_contain_text("Joueur\xa0: 0 · Adversaire\xa0: 4")

    friend = visit()
    friend.page.goto(page.input_value("#link"))
    expect(friend.status).to_contain_text("Opponent: 4")
    assert (friend.board, friend.rack) == (reader.board, reader.rack)
    reader.press("#undo")
    assert reader.rack == "ZEBRENT"


def test_a_game_is_entered_corrected_kept_exported_and_reviewed(visit):
    clerk = visit()
    clerk.expected_errors.append("status of 422")
    page, sheet = clerk.page, Replayer(clerk)

    def enter(**fields):
        for name, value in fields.items():
            page.fill(f"#{name.replace('_', '-')}", value)
        clerk.press("#save-turn")

    page.goto("/study")
    clerk.press("#new")
    page.fill("#player-0", "Zoé")
    page.fill("#player-1", "<b>Bo")
    clerk.press("#save-details")
    # The form is emptied as the game loads.
    expect(page.locator("#status")).to_contain_text("Zoé")
    enter(turn_rack="actxyze", square="8G", word="cat", note="A quiet start.")
    expect(sheet.lines).to_contain_text(["CAT"])
    enter(square="7G", word="zzz")
    expect(page.locator("#turn-problem")).to_contain_text("The letter Z is on the board and the racks")
    enter(turn_rack="s", square="8G", word="cats")
    expect(sheet.lines).to_have_count(2)
    page.fill("#note", "Not yet added.")
    clerk.press(sheet.lines.first.locator("button"))
    enter(square="1A")
    expect(page.locator("#turn-problem")).to_contain_text("must cover the centre")
    enter(square="8G", word="act")
    expect(sheet.lines).to_contain_text(["ACT", "ACTS"])
    expect(page.locator("#note")).to_have_value("Not yet added.")

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator("#lines .line")).to_have_count(2)
    other_tab.select_option("#kind", "skip")
    other_tab.click("#save-turn")
    expect(other_tab.locator("#lines .line")).to_have_count(3)
    other_tab.close()
    enter(square="9G", word="at")
    expect(page.locator("#turn-problem")).to_contain_text("This game has changed")
    expect(sheet.lines).to_have_count(3)
    expect(page.locator("#word")).to_have_value("at")
    clerk.press("#remove-turn")
    clerk.press("#confirm-action")
    expect(sheet.lines).to_have_count(2)

    clerk.press(page.get_by_role("link", name="Your games"))
    clerk.press(page.locator("#entered a", has_text="10 – 6"))
    assert b"8G ACT +10 10\n#note A quiet start." in sheet.download("gcg").replace(b"\r", b"")
    clerk.press("#review")
    expect(page.locator("#advice")).to_contain_text(sentence("Zoé played ACT"), timeout=ENGINE_MS)
    clerk.press("#to-analysis")
    expect(page.locator("#candidates button").first).to_be_visible(timeout=ENGINE_MS)
    assert sorted(clerk.rack) == sorted("ACTXYZE")
