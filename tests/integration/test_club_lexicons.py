"""A club's own word list: how it is made, and every way in which it could reach somebody else."""

import gzip
from itertools import product
from string import ascii_uppercase
from types import SimpleNamespace

import pytest

from lettrine.client import Client
from lettrine.lexicons.drafts import MAX_LIST_BYTES
from lettrine.rules.board import EMPTY_BOARD
from tests.support.accounts import account
from tests.support.api import Caller, my_turn_or_the_end, refusal, turn
from tests.support.room_api import Room, across
from tests.support.tournament_api import Tournament
from tests.support.waiting import wait_for

INVALID, FORBIDDEN, NOT_FOUND = (400, "invalid_request"), (403, "forbidden"), (404, "not_found")
PAIRS = "\n".join(map("".join, product(ascii_uppercase, repeat=2))).encode()
"""Any two tiles make a word."""


def upload(club, name, content, **query):
    return club.owner.request("PUT", f"{club.path}/{name}", content=content, params=query)


@pytest.fixture(scope="module")
def club(server):
    owner, member, applicant = (account(server) for _ in range(3))
    made = owner.post("/clubs", {"name": "Club"}).json()
    member.post(f"/clubs/{made['id']}/join", {"code": made["code"]}).raise_for_status()
    applicant.post(f"/clubs/{made['id']}/join").raise_for_status()
    club = SimpleNamespace(id=made["id"], owner=owner, member=member, outsider=applicant)
    club.path = f"/clubs/{club.id}/lexicons"
    club.lexicon = upload(club, "Pairs", PAIRS, language="en").raise_for_status().json()["lexicon"]
    club.name = club.lexicon["name"]
    return club


def test_an_organiser_sees_what_was_read_and_then_saves_it(club):
    asked = {"base": club.name, "remove": "aa, zz"}
    seen = upload(club, "more", "été\nporte-clés\nzut\n".encode(), **asked, preview=True).json()
    assert (seen["saved"], seen["added"], seen["removed"], seen["read"]["sample"]) == (
        False,
        2,
        2,
        ["ETE", "ZUT"],
    )
    assert seen["read"]["report"] == ["Skipped 1 line with a hyphen: line 2 'porte-clés'."]
    assert club.member.get(club.path).json()["lexicons"] == [club.lexicon]

    saved = upload(club, "more", "été\nzut\n".encode(), **asked).json()["lexicon"]

    assert saved == seen["lexicon"]
    assert club.member.get(f"/lexicons/{saved['name']}/words/été").json()["valid"]
    assert b"\nETE\n" in gzip.decompress(club.member.get(f"{club.path}/more").content)
    assert refusal(upload(club, "more", b"%PDF-1.4", language="en")) == INVALID
    assert refusal(upload(club, "more", b"a" * (MAX_LIST_BYTES + 1), language="en")) == (413, "too_large")


def test_only_members_find_the_list_or_start_anything_with_it(server, club):
    name, outsider = club.name, club.outsider
    for path in ("words/qq", "two-letter-words", "search?kind=pattern&letters=*", "drill?kind=short"):
        assert club.member.insist("GET", f"/lexicons/{name}/{path}").status_code == 200
        for caller in (outsider, Caller(server.url)):
            assert refusal(caller.insist("GET", f"/lexicons/{name}/{path}")) == NOT_FOUND
    for path, body in {
        "/games": {},
        "/duplicates": {},
        "/queue": {},
        "/clubs": {"name": "Mine"},
        "/challenges": {"name": club.member.name},
        "/tournaments": {"name": "Cup", "format": "swiss"},
        "/analyses": {"board": EMPTY_BOARD, "rack": "QQ"},
    }.items():
        assert refusal(outsider.post(path, body | {"lexicon": name})) == INVALID, path
    answer = {"id": "1", "letters": "QQ", "words": [], "milliseconds": 0}
    assert refusal(outsider.post(f"/lexicons/{name}/drill/answers", answer)) == NOT_FOUND
    assert refusal(outsider.post(f"/daily-duplicates/{name}")) == NOT_FOUND
    assert refusal(outsider.get(f"/leaderboards/{name}")) == NOT_FOUND
    assert refusal(outsider.get(f"{club.path}/pairs")) == FORBIDDEN
    assert refusal(club.member.post("/challenges", {"name": outsider.name, "lexicon": name})) == FORBIDDEN
    own = f"/clubs/{outsider.post('/clubs', {'name': 'Mine'}).json()['id']}/lexicons/copy"
    assert refusal(outsider.get(own, sha256=club.lexicon["sha256"])) == NOT_FOUND
    assert refusal(outsider.request("PUT", own, content=b"at", params={"base": name})) == INVALID

    club.member.post("/queue", {"lexicon": name}).raise_for_status()
    for path in ("/lexicons", "/pools"):
        assert (name in club.owner.get(path).text, name in outsider.get(path).text) == (True, False)
    club.member.request("DELETE", "/queue")


def test_bots_and_reviews_use_the_list_and_show_it_to_members_alone(server, club):
    member, outsider = club.member, club.outsider
    game = member.create(lexicon=club.name, bots=["beginner"])
    assert refusal(outsider.post(f"/games/{game}/join")) == FORBIDDEN
    assert member.join(game)["private"]
    member.take(game, turn("skip", my_turn_or_the_end(member, game)["turn"]))
    view = my_turn_or_the_end(member, game)
    assert max(player["score"] for player in view["players"]) > 0
    member.take(game, turn("resign", view["turn"]))
    log = outsider.get(f"/games/{game}/log").content

    with Client(server.url, member.token) as client:
        reviews = client.coach.review(game), client.coach.review_file(log)
    analysis = member.post(
        "/analyses", {"board": EMPTY_BOARD, "rack": "QZ", "lexicon": club.name, "seconds": 0}
    ).json()

    assert member.get(f"/analyses/{analysis['id']}").json()["advice"]["best"][0]["word"] in ("QZ", "ZQ")
    assert [review.lexicon for review in reviews] == [club.name] * 2
    for path in (f"/analyses/{analysis['id']}", *(f"/reviews/{review.id}" for review in reviews)):
        assert refusal(outsider.get(path)) == FORBIDDEN
    assert refusal(outsider.post(f"/games/{game}/review")) == FORBIDDEN
    assert outsider.request("POST", "/reviews", content=log).json()["lexicon"] == "en"
    server.wait_until_settled()
    assert member.get(f"/games/{game}/audit").json()["report"]["verdict"] == "verified"


def test_a_tournaments_player_who_leaves_the_club_can_still_take_their_seat(server, club):
    owner, leaver = club.owner, account(server)
    code = owner.get(f"/clubs/{club.id}").json()["code"]
    leaver.post(f"/clubs/{club.id}/join", {"code": code}).raise_for_status()
    event = Tournament(owner, lexicon=club.name).join(owner, leaver)
    leaver.request("DELETE", f"/clubs/{club.id}/members/{leaver.id}").raise_for_status()
    event.do("/start")
    game = event.round(1)["pairings"][0]["game"]

    assert club.outsider.post(f"/games/{game}/join").status_code == 409
    assert leaver.join(game)["seat"] is not None


def test_rooms_and_tournaments_are_for_members_and_outlast_their_list(club):
    owner, member = club.owner, club.member
    name = upload(club, "brief", PAIRS, language="en").json()["lexicon"]["name"]
    owner.request("PATCH", f"/clubs/{club.id}", json={"lexicon": name}).raise_for_status()
    room, event = Room(member, lexicon=name).join(member), Tournament(owner, club=club.id).join(owner, member)
    for closed in (room, event):
        assert (
            refusal(closed.get(by=club.outsider))
            == refusal(closed.post("/join", {}, club.outsider))
            == FORBIDDEN
        )

    owner.request("DELETE", f"{club.path}/brief").raise_for_status()

    assert refusal(member.post("/games", {"lexicon": name})) == INVALID
    assert owner.get(f"/clubs/{club.id}").json()["lexicon"] == "en"
    rack = room.start()["rack"].replace("?", "")
    room.answer(member, 1, across(7, 7, rack[:2]), final=True).raise_for_status()
    assert wait_for(lambda: room.get("/rounds/1").json().get("mine"), "the round")["score"] > 0
    event.do("/start")
    game = event.round(1)["pairings"][0]["game"]
    assert wait_for(lambda: member.get(f"/games/{game}").json().get("lexicon"), "the game") == name
