"""From the front page to the final score, through the pages alone."""

import itertools
import json
import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, Visitor, sentence
from tests.support.api import Caller, guest
from tests.support.words import generator

NOTE_INPUTS = """
    addEventListener("keydown", () => sessionStorage.setItem("key", 1), true);
    addEventListener("pointerdown", ({ pointerType }) => sessionStorage.setItem(pointerType, 1), true);
"""


def test_two_browsers_play_a_whole_french_game(visit, server):
    host, friend = visit(locale="fr-FR"), visit(locale="fr-FR", **PHONE)
    link = host.create("Ada", rules="club")
    assert host.page.evaluate("isSecureContext") is False
    friend.join(link, "Bo")
    game, spectator = link.rpartition("/")[2], Caller(server.url)
    players = [host, friend]
    ways = [
        itertools.cycle(
            [Visitor.place_by_typing, Visitor.place_by_drag, Visitor.place_by_typing, Visitor.place_by_tap]
        ),
        itertools.cycle([Visitor.place_by_drag, Visitor.place_by_tap]),
    ]
    for player in players:
        player.expect_stage("playing")

    while (view := spectator.view(game))["status"] == "playing":
        player = players[view["to_move"]]
        expect(player.page.locator("#skip")).to_be_enabled()
        bonus = view["rules"]["seven_tile_bonus"]
        if best := generator("fr").best(player.board, player.rack, "fr", bonus):
            next(ways[view["to_move"]])(player, best.tiles)
            expect(player.page.locator("#points")).to_have_text(f"{best.score}")
            player.play() if player.touch else player.keys("Enter")
        else:
            player.skip()
        expect(player.history.nth(view["turn"])).to_be_attached()

    assert (view["lexicon"], view["bag"], view["rules"]["seven_tile_bonus"]) == ("fr", 0, 50)
    scores = [player["score"] for player in view["players"]]
    events = spectator.events(game)
    for seat, player in enumerate(players):
        expect(player.dialog.locator("h2")).to_have_text("Score final")
        expect(player.dialog.locator(".total")).to_have_text([f"{n}" for n in sorted(scores, reverse=True)])
        assert (player.board, player.scores) == (view["board"], scores)

        kept = json.loads(player.page.evaluate(f"localStorage['lettrine.game.{game}']"))
        assert kept["commitment"] == view["commitment"]
        assert kept["nonce"] == events[1 + seat]["nonce"]
        assert re.fullmatch("[0-9a-f]{32}", kept["nonce"])
        assert kept["head"] == {"version": view["version"], "hash": view["hash"]}
        assert sorted(list(kept["racks"].values())[-1]) == sorted(view["racks"][seat])


def test_one_plays_a_whole_english_game_by_keyboard_alone_and_the_other_by_touch_alone(visit, server):
    typist, toucher = visit(), visit(guest(server, "Bo"), **PHONE)
    for player in (typist, toucher):
        player.page.add_init_script(NOTE_INPUTS)
    typist.lobby().tab_to("#with-friend")
    typist.keys("Enter")
    typist.tab_to("#name")
    typist.keys(*"Ada", "Enter")
    expect(typist.page.locator("#link")).to_be_visible()
    game, spectator = typist.game, Caller(server.url)
    toucher.open(game).press("#take-seat")
    ways = itertools.cycle([Visitor.place_by_drag, Visitor.place_by_tap])
    toucher.expect_stage("playing")

    while (view := spectator.view(game))["status"] == "playing":
        player = (typist, toucher)[view["to_move"]]
        expect(player.page.locator("#skip")).to_be_enabled()
        best = generator("en").best(player.board, player.rack, "en")
        if view["turn"] < 2 and player is typist:
            typist.keys("-", next(face for face in typist.rack if face != "?"), "Enter")
        elif view["turn"] < 2:
            toucher.swap([0, 6])
        elif best and player is typist:
            typist.place_by_typing(best.tiles)
            typist.keys("Enter")
        elif best:
            next(ways)(toucher, best.tiles)
            toucher.play()
        elif player is typist:
            typist.tab_to("#skip")
            typist.keys("Enter")
            typist.tab_to("[value=yes]")
            typist.keys("Enter")
        else:
            toucher.skip()
        expect(player.history.nth(view["turn"])).to_be_attached()

    assert (view["lexicon"], view["bag"]) == ("en", 0)
    for player, way in ((typist, "key"), (toucher, "touch")):
        expect(player.dialog.locator("h2")).to_have_text("Final score")
        assert player.page.evaluate("Object.keys(sessionStorage)") == [way]
        assert player.page.evaluate("[scrollX, scrollY]") == [0, 0]


def test_three_play_one_watches_and_the_game_outlives_a_resignation(visit):
    ada, bo, cy, watcher = visit(), visit(), visit(), visit()
    link = ada.create("Ada", lexicon="fr", seats=3)
    bo.join(link, "Bo")
    expect(ada.status).to_have_text("Waiting for 1 more player")
    watcher.open(link)
    cy.join(link, "Cy")
    watcher.expect_stage("watching")
    assert watcher.rack == ""

    bo.resign()
    bo.expect_stage("watching")
    expect(watcher.status).to_contain_text(sentence("Bo resigned."))
    cy.resign()
    expect(ada.dialog).to_contain_text("You win!")
    expect(watcher.dialog.locator(".name")).to_have_text([sentence(t) for t in ("1. Ada", "2. Cy", "3. Bo")])


def test_the_host_copies_the_link_then_cancels(visit):
    host, friend = visit(), visit()
    link = host.create("Ada")
    host.press("#copy")
    expect(host.page.locator("#copy")).to_have_text("Link copied")
    friend.open(link)
    expect(friend.page.locator("#waiting-room-title")).to_have_text(sentence("Ada invites you to play"))
    host.press("#abort")
    expect(friend.status).to_have_text("This game was cancelled")
    expect(friend.page.locator("#waiting-room")).to_be_hidden()
