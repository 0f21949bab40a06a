"""Clubs and tournaments, as their directors and players use them."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lettrine.formats.wall_chart.read import read_wall_chart
from lettrine.formats.wall_chart.standings import standings_of
from tests.browser.axe import violations
from tests.browser.visitor import PHONE, sentence
from tests.support.accounts import account
from tests.support.ageing import age_game
from tests.support.api import Caller
from tests.support.waiting import wait_for

NO_SHOW_MS = 10 * 60_000
FRENCH_PHONE = PHONE | {"locale": "fr-FR"}
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def check(visitor):
    assert violations(visitor) == []
    assert not visitor.page.evaluate(OVERFLOWS)


def downloaded(visitor, format):
    """Return the wins and the spread by name, as the export gives them when it is read back."""
    with visitor.page.expect_download() as download:
        visitor.press(f"#export-{format}")
    assert download.value.suggested_filename.startswith("lettrine-")
    (division,) = read_wall_chart(Path(download.value.path()).read_bytes()).divisions
    return {each.name: (each.wins, each.spread) for each in standings_of(division)}


def answer_call(player):
    expect(player.notice).to_be_visible()
    player.press("#offer-accept")


@pytest.mark.timeout(400)
def test_a_director_makes_a_club_and_a_swiss_of_five_that_ends_with_the_right_export(visit, server):
    owner, member, public = account(server), account(server), Caller(server.url)
    director = visit(owner)
    page = director.page
    page.goto("/clubs")
    director.press("#new")
    page.fill("#club-name", "Les <b>Lettrés</b>")
    page.select_option("#challenge", "five")
    check(director)
    director.press("#create")
    expect(page.locator("h1:visible")).to_have_text("Les <b>Lettrés</b>")
    club = page.url

    # A member joins by the link, which a change of language keeps.
    first = visit(member, **PHONE)
    first.page.goto(page.input_value("#link"))
    first.press(first.page.get_by_role("link", name="Français"))
    first.press("#join")
    expect(first.page.locator("#members li")).to_have_count(2)

    director.press("#new-tournament")
    expect(page.locator("#challenge")).to_have_value("five")
    page.fill("#tournament-name", "Winter open")
    page.fill("[name=rounds]", "3")
    expect(page.locator("[name=cycles]")).to_be_hidden()
    check(director)
    director.press("#create")
    expect(page.locator("#terms")).to_contain_text("Swiss · 3 rounds")
    path = "/tournaments/" + page.url.split("/")[-1]

    first.press("#menu summary")
    first.press(first.page.get_by_role("link", name="Tournois"))
    first.press(f"#coming [href='{path}']")
    first.press("#enter")
    players = {member.name: first}
    for name in ("Bo", "Cy", "Di", "Ed"):
        guest = players[name] = visit()
        guest.page.goto(path)
        guest.page.fill("#name", name)
        guest.press("#enter")
        expect(guest.page.locator("#situation")).to_contain_text("You are in")
    players["Bo"].page.goto("/rules")
    players["Cy"].lobby()
    expect(page.locator("#standings tbody tr")).to_have_count(5)
    director.press("#start")

    expected = dict.fromkeys(players, (0, 0))

    def count(name, margin):
        wins, spread = expected[name]
        expected[name] = wins + (margin > 0), spread + margin

    for number in (1, 2, 3):
        expect(page.locator("#progress")).to_contain_text(f"Round {number} of 3")
        paired = public.insist("GET", f"{path}/rounds/{number}").json()
        count(paired["bye_name"], 50)
        for table, pairing in enumerate(paired["pairings"]):
            winner, loser = (players[name] for name in pairing["names"])
            count(pairing["names"][0], 50)
            count(pairing["names"][1], -50)
            answer_call(winner)
            expect(winner.page.locator("#forfeit-time")).to_be_visible()
            if (number, table) == (2, 0):
                loser.page.reload()
                expect(loser.notice).to_contain_text(re.compile(r"\d:\d\d"))
                expect(loser.page).to_have_title(re.compile("Your game is ready|Votre partie est prête"))
                for each in (winner, director, first):
                    check(each)
                age_game(server, pairing["game"], NO_SHOW_MS)
                expect(winner.status).to_contain_text(re.compile("win by forfeit|gagnez par forfait"))
                expect(loser.notice).to_be_hidden()
                winner.press(".after-game .to-tournament")
                continue
            answer_call(loser)
            loser.expect_stage("playing")
            assert not loser.page.evaluate(OVERFLOWS)
            expect(page.locator(f"#pairings [href$='{pairing['game']}']")).to_have_text("Watch")
            loser.resign()
            for each in (winner, loser):
                expect(each.dialog.locator(".to-tournament")).to_be_visible()
                expect(each.page.locator("#final-score-rematch")).to_be_hidden()

    expect(page.locator("#progress")).to_contain_text("Tournament over")
    assert downloaded(director, "tsh") == downloaded(director, "tou") == expected
    first.page.goto(path)
    expect(first.page.locator("#cross-table tbody tr")).to_have_count(5)
    check(first)

    wait_for(
        lambda: public.get(f"/clubs/{club.split('/')[-1]}/table").json()["players"], "the season's table"
    )
    for each in (director, first):
        each.page.goto(club)
        expect(each.page.locator("#past a")).to_contain_text("Winter open")
        expect(each.page.locator("#season-games tbody tr")).to_have_count(5)
        check(each)

    # A profile puts its record against the reader first.
    server.wait_until_archived()
    met = public.get(f"/players/{member.id}/opponents").json()["opponents"][-1]
    rival = players[met["name"]].page
    rival.goto(f"/players/{member.id}")
    expect(rival.locator("#opponents a").first).to_contain_text("Against you")


def test_a_private_clubs_director_types_a_tournament_over_the_board(visit, server):
    owner = account(server)
    club = owner.post("/clubs", {"name": "Le cercle", "private": True}).raise_for_status().json()["id"]
    director = visit(owner, **FRENCH_PHONE)
    director.expected_errors.append("status of 400")
    page = director.page
    page.goto(f"/tournaments?club={club}")
    page.fill("#tournament-name", "Coupe d’hiver")
    page.fill("[name=rounds]", "2")
    page.check("#over-the-board")
    expect(page.locator("[name=rated]")).to_be_hidden()
    director.press("#create")

    page.fill("#names", f"Ada\t1650\nBo, 1500\n\nCy\n{'x' * 33}\nDi")
    director.keys("Enter")
    expect(page.locator("#names")).to_have_value("x" * 33)
    expect(page.locator("#names-problem")).to_contain_text("de 1 à 32 caractères")
    page.fill("#names", "Ed")
    director.keys("Enter")
    expect(page.locator("#standings tbody tr")).to_have_count(5)
    expect(page.locator("#standings tbody tr").first).to_contain_text("1650")
    director.press("#start")
    path = "/tournaments/" + page.url.split("/")[-1]

    director.press("#change-pairing")
    page.select_option("#pair-one", label="Ada")
    page.select_option("#pair-other", label="Bo")
    director.press("#save-pairing")
    expect(page.locator(".pairing", has_text="Ada")).to_contain_text("Bo")
    one, two = owner.insist("GET", f"{path}/rounds/1").json()["pairings"]

    # What is being typed outlives the overview that another change brings.
    fields = page.locator("#pairings input")
    fields.first.focus()
    director.keys(*"412", "Enter", *"38")
    owner.post(f"{path}/players", {"name": "Flo"}).raise_for_status()
    expect(page.locator("#standings tbody tr")).to_have_count(6)
    director.keys("0", "Enter", *"9999", "Enter")
    expect(page.locator("#pairings .problem:visible")).to_contain_text("-500")
    expect(fields).to_have_count(2)
    check(director)
    director.keys(*"350", "Enter", *"350", "Enter")
    expect(page.locator("#progress")).to_contain_text("Ronde 2 sur 2")
    expect(page.locator("#pairings-title")).to_be_focused()

    page.select_option("#round", "1")
    director.press(page.locator(".pairing", has_text="412").locator("[data-correct]"))
    page.fill("#score-1", "422")
    check(director)
    director.press("#save-result")
    expect(page.locator("#corrections li").first).to_contain_text("412 – 422")
    page.select_option("#round", "2")
    expect(fields).to_have_count(6)

    page.emulate_media(media="print")
    expect(page.locator("#pairings-title")).to_have_text("Appariements Ronde 2")
    expect(page.locator("button:visible, select:visible")).to_have_count(0)
    page.emulate_media(media="screen")

    director.press(page.get_by_role("button", name=sentence("Retirer Flo")))
    director.confirm()
    expect(page.get_by_role("button", name=sentence("Réintégrer Flo"))).to_be_visible()
    director.press("#finish")
    director.confirm()
    expect(page.locator("#progress")).to_contain_text("Arrêté par le directeur")
    exported = downloaded(director, "tsh")
    assert [exported[name] for name in (*one["names"], *two["names"])] == [
        (0, -10),
        (1, 10),
        (0.5, 0),
        (0.5, 0),
    ]

    director.expected_errors.append("status of 413")
    page.route("**/export?*", lambda route: route.fulfill(status=413, json={"code": "too_large"}), times=1)
    director.press("#export-tou")
    expect(page.locator("#sharing .problem")).to_contain_text("trop de rondes")

    page.goto(f"/clubs/{club}")
    director.press("#new-evening")
    expect(page.locator("#for-members")).to_be_visible()
    director.press("#create")
    expect(page.locator("#entrance #for-members")).to_be_visible()
    stranger = visit()
    stranger.expected_errors.append("status of 403")
    for address in (path, page.url):
        stranger.page.goto(address)
        expect(stranger.page.locator("h1:visible")).to_have_text("This event is for a club’s members")
