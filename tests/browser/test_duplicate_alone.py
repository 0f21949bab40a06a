"""Duplicate for one: from the front page, in topping and as the game of the day, and its replay."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.room_pages import SHEET, enter, expect_end, expect_round
from tests.browser.visitor import PHONE
from tests.support.accounts import account
from tests.support.api import guest
from tests.support.room_api import Room, across, started_room
from tests.support.waiting import wait_for

SQUARES = "#board .grid"


def expect_verdict(reader, room, verdict):
    enter(reader, room, "/replay")
    expect(reader.page.locator("#replay")).to_have_attribute("data-verdict", verdict)


def test_one_click_starts_a_game_that_waits_for_its_player_and_proves_its_draws(visit):
    ada = visit().lobby()
    ada.page.select_option("#round-seconds", "180")
    ada.tab_to("#play-alone")
    ada.keys("Enter")
    expect_round(ada, 1)
    room, rack = ada.game, ada.rack
    expect(ada.announcements).to_contain_text("Round 1. Rack:")
    letters = rack.replace("?", "")[:2]
    ada.keys(*letters.lower(), "Enter")
    expect(ada.status).to_contain_text(f"Received: {letters} at 8H")

    ada.lobby().press("#my-games a")
    expect(ada.page.locator("#time-label")).to_have_text("Paused")
    expect(ada.page.locator("#rack")).to_be_hidden()
    assert violations(ada, without=SQUARES) == []
    ada.tab_to("#resume")
    ada.keys("Enter")
    expect(ada.page.locator("#board :focus")).to_have_count(1)
    assert "".join(tile.letter for tile in ada.trial) == letters
    ada.keys("!")
    expect_round(ada, 2)
    ada.keys("-")
    ada.tab_to("dialog[open] [value=yes]")
    ada.keys("Enter")
    expect_round(ada, 3)

    ada.press("#show-manage")
    ada.press("#end-room")
    ada.confirm()
    expect_end(ada)
    expect_verdict(ada, room, "proved")
    ada.keys("End")
    expect(ada.status).to_contain_text("Round 2 of 2")
    assert violations(ada, without=SQUARES) == []
    ada.press("#show-fairness")
    expect(ada.page.locator("#meaning")).to_contain_text("neither pick the draws nor change them")
    expect(ada.page.locator("#checks [data-state=passed]")).to_have_count(8)
    assert " --nonce " in ada.page.input_value("#command")
    assert violations(ada, within=".panes") == []

    stranger = visit(locale="fr-FR", **PHONE)
    expect_verdict(stranger, room, "consistent")
    assert violations(stranger, without=SQUARES) == []

    key = f"lettrine.game.{room}"
    saved = json.loads(ada.page.evaluate("key => localStorage[key]", key))
    ada.page.evaluate(
        "([key, saved]) => localStorage[key] = saved", [key, json.dumps(saved | {"nonce": "x"})]
    )
    expect_verdict(ada, room, "failed")
    expect(ada.page.locator("#checks li").first).to_contain_text("Your random number was replaced.")


def test_topping_shows_the_score_to_find_and_counts_the_time(visit, server):
    room, _, (player,) = started_room(server, lexicon="fr", sheet=SHEET, topping=True)
    ada = enter(visit(player), room.id)
    expect(ada.status).to_contain_text("Find 38 points")
    ada.write("H8 BOA")
    ada.keys("Enter")
    expect(ada.status).to_contain_text("Last try: BOA at H8, 10 points")
    assert violations(ada, without=SQUARES) == []
    ada.write("H4 BAZAR")
    ada.keys("Enter")
    expect(ada.status).to_contain_text("Find 77 points")
    for number in (2, 3):
        expect_round(ada, number)
        ada.press("#give-up")
        ada.confirm()
    expect(ada.status).to_contain_text("Total time: 2:")
    expect_verdict(ada, room.id, "sheet")


@pytest.mark.parametrize(
    ("variant", "outcome"),
    [("7et8", "Received: ROUIRONS at H1, 129 points"), ("7sur8", "Lay at most 7 tiles.")],
)
def test_a_rack_of_eight_fits_a_phone_and_has_its_variants_bonus(visit, server, variant, outcome):
    terms = {"lexicon": "fr", "sheet": "1;ROUIRONS;OR;H8;4", "variant": variant}
    room, _, (_, player) = started_room(server, 2, **terms)
    bo = enter(visit(player, **PHONE), room.id)
    last = bo.slot(7).bounding_box()
    assert last["x"] + last["width"] < 360
    bo.write("H1 ROUIRONS")
    bo.play()
    expect(bo.status).to_contain_text(outcome)


def test_the_game_of_the_day_needs_an_account_and_stays_secret(visit, server):
    player = account(server)
    ada, stranger = visit(player, locale="fr-FR", **PHONE), visit()
    stranger.page.goto("/duplicates")
    expect(stranger.page.locator("#daily-sign-up")).to_be_visible()
    ada.page.goto("/duplicates")
    ada.press("#play-daily")
    expect_round(ada, 1)
    room = Room(player, ada.game)
    expect(ada.status).to_contain_text("Valider clôt le coup")
    ada.press("#show-history")
    expect(ada.page.locator("#panes button:visible")).to_have_text(["Coup", "Feuille"])
    expect(ada.page.locator("#end-room")).to_be_hidden()
    stranger.page.goto(room.path)
    expect(stranger.page.get_by_role("heading", name="This game is still secret")).to_be_visible()

    ada.page.goto("/duplicates")
    expect(ada.page.locator("#play-daily")).to_have_text("Reprendre votre partie")
    view = room.read()
    while view["status"] != "finished":
        room.answer(player, view["round"], [], final=True).raise_for_status()
        view = room.open_round(view["round"] + 1)

    def is_ranked():
        return player.id in player.get("/daily-duplicates/fr").text.partition('"players":[')[2]

    wait_for(is_ranked, "the day's standings")
    ada.page.reload()
    expect(ada.page.locator("#standings [aria-current=true]")).to_contain_text(player.name)
    assert violations(ada) == []


def test_a_profile_charts_the_percent_of_whole_games(visit, server):
    player = guest(server)
    for word, whole in (("BOA", True), ("ZOO", True), ("BOA", False)):
        sheet = "1;ABAOROZ;BAZAR;H4;38" if whole else SHEET
        room = Room(player, lexicon="fr", sheet=sheet).join(player)
        room.start()
        room.answer(player, 1, across(7, 7, word), final=True).raise_for_status()
        room.open_round(2)
        room.do("/end")
    wait_for(lambda: len(player.get(f"/players/{player.id}/duplicates").json()["rooms"]) == 3, "the archive")
    reader = visit()
    reader.page.goto(f"/players/{player.id}")
    expect(reader.page.locator("#past-rooms a")).to_have_count(3)
    expect(reader.page.get_by_role("img", name="Chart of the percent, from 26.3% to 63.2%")).to_be_visible()
    assert violations(reader) == []


def test_an_impossible_sheet_gets_its_line_and_its_cause_in_french(visit):
    organiser = visit(locale="fr-FR")
    organiser.expected_errors.append("status of 400")
    organiser.page.goto("/duplicates")
    organiser.press("main summary")
    for right, wrong, fault in (
        ("77", "78", "Ligne 3 : ROUIRONS en 8H vaut 77, et non 78. 2;OO+RINSU;ROUIRONS;8H;78"),
        ("BAZAR", "BAZAS", "Ligne 2 : Pour BAZAS en H4, il manque S au tirage"),
        ("ABAOROZ", "ABAOROZE", "Ligne 2 : Le tirage ABAOROZE a 8 lettres au lieu de 7."),
        ("ABAOROZ", "ABAZROZ", "Ligne 2 : Les lettres restantes ne permettent pas"),
        ("OO+R", "OR+R", "Ligne 3 : Le tirage OR+RINSU garde OR, alors que le reliquat est OO."),
        (";77", "", "Ligne 3 : Il faut, par ligne, un tirage"),
        ("OO+RINSU", "#NOM?", "Ligne 3 : Un tableur a mis #NOM? à la place du tirage."),
        ("H4", "H12", "Ligne 2 : BAZAR en H12 sort du plateau."),
        ("H4", "G4", "Ligne 2 : BAZAR en G4 ne passe pas par la case centrale."),
        ("8H", "7H", "Ligne 3 : ROUIRONS ne va pas en 7H : la case 7H porte un A."),
        ("3;", "4;", "Ligne 4 : Cette ligne porte le numéro 4 au lieu de 3."),
    ):
        organiser.page.fill("#sheet-text", SHEET.replace(right, wrong))
        organiser.press("#create")
        expect(organiser.page.locator("#sheet-verdict")).to_contain_text(fault)
        expect(organiser.page.locator("#create")).not_to_have_attribute("aria-busy", "true")
    assert violations(organiser) == []
