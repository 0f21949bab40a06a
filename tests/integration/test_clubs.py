"""Clubs, and profiles' statistics, on both databases."""

from lettrine.streams import keys
from tests.support.accounts import PASSWORD, account
from tests.support.api import Caller, guest, play, refusal, started
from tests.support.room_api import SHEET, Room, across
from tests.support.tournament_api import Tournament, over_the_board
from tests.support.waiting import wait_for

FORBIDDEN, NOT_FOUND = (403, "forbidden"), (404, "not_found")


def new_club(owner, **terms):
    club = owner.post("/clubs", {"name": "Les Lettrés"} | terms).raise_for_status().json()
    return f"/clubs/{club['id']}", club


def set_role(caller, path, player, role):
    return caller.request("PUT", f"{path}/members/{player.id}", json={"role": role})


def roles(caller, path):
    return [(each["id"], each["role"]) for each in caller.get(f"{path}/members").json()["members"]]


def test_one_joins_by_link_or_by_request_and_only_organisers_change_the_club(records_server):
    owner, linked, asking = (account(records_server) for _ in range(3))
    path, club = new_club(owner)
    assert refusal(guest(records_server).post(f"{path}/join")) == FORBIDDEN
    assert refusal(linked.post(f"{path}/join", {"code": "wrong"})) == FORBIDDEN

    joined = linked.post(f"{path}/join", {"code": club["code"]}).json()
    assert (joined["role"], joined["code"], asking.post(f"{path}/join").json()["role"]) == (
        "member",
        None,
        "applicant",
    )
    assert roles(owner, path) == [(asking.id, "applicant"), *roles(linked, path)]
    for refused in (
        linked.request("PATCH", path, json={"name": "Mine"}),
        linked.post(f"{path}/code"),
        linked.request("DELETE", path),
        linked.request("DELETE", f"{path}/members/{asking.id}"),
        set_role(asking, path, asking, "member"),
        linked.post("/tournaments", {"name": "Cup", "format": "swiss", "club": club["id"]}),
        linked.post("/duplicates", {"club": club["id"]}),
        owner.request("DELETE", f"{path}/members/{owner.id}"),
    ):
        assert refusal(refused) == FORBIDDEN

    set_role(owner, path, linked, "organiser").raise_for_status()
    set_role(linked, path, asking, "member").raise_for_status()
    assert (
        refusal(set_role(linked, path, linked, "owner"))
        == refusal(set_role(linked, path, owner, "member"))
        == FORBIDDEN
    )
    changed = linked.request("PATCH", path, json={"lexicon": "fr", "rules": {"challenge": "fisf"}}).json()
    assert (changed["name"], changed["members"]) == ("Les Lettrés", 3)
    made = Tournament(linked, club=club["id"]).read()
    assert (made["lexicon"], made["rules"]["challenge"]) == ("fr", "fisf")
    assert linked.post(f"{path}/code").json()["code"] != club["code"]
    assert refusal(linked.request("PATCH", path, json={"lexicon": "xx"})) == (400, "invalid_request")

    owner.request("DELETE", "/me", json={"password": PASSWORD}).raise_for_status()
    assert roles(asking, path) == [(linked.id, "owner"), (asking.id, "member")]
    linked.request("DELETE", path).raise_for_status()
    assert (refusal(asking.get(path)), asking.get("/me/clubs").json()["clubs"]) == (NOT_FOUND, [])


def test_a_private_club_is_in_no_list_and_its_events_are_for_its_members(records_server):
    owner, member, stranger = (account(records_server) for _ in range(3))
    path, club = new_club(owner, private=True)
    assert member.get(path, code=club["code"]).json()["name"] == club["name"]
    member.post(f"{path}/join", {"code": club["code"]}).raise_for_status()
    event, room = Tournament(owner, club=club["id"]).join(member), Room(owner, club=club["id"]).join(member)

    for caller in (stranger, Caller(records_server.url)):
        assert club["id"] not in caller.get("/clubs").text
        assert event.id not in caller.get("/tournaments", limit=100).text
        for page in ("", "/members", "/events", "/table"):
            assert refusal(caller.get(path + page)) == NOT_FOUND
        for page in ("", "/standings", "/rounds/1", "/corrections", "/log", "/export?format=tsh"):
            assert refusal(caller.request("GET", event.path + page)) == FORBIDDEN
        for page in ("", "/standings", "/events", "/results.csv"):
            assert refusal(room.get(page, caller)) == FORBIDDEN
        with event.socket(caller) as live:
            assert live.read()["code"] == "forbidden"
    assert refusal(stranger.post(f"{path}/join")) == NOT_FOUND
    assert refusal(event.post("/join", by=stranger)) == refusal(room.post("/join", by=stranger)) == FORBIDDEN
    assert [each["id"] for each in member.get(f"{path}/events").json()["events"]] == [event.id, room.id]
    assert [each["id"] for each in member.get("/me/export").json()["clubs"]] == [club["id"]]


def test_the_season_s_tables_add_up_the_club_s_events_and_follow_corrections(records_server):
    owner = account(records_server)
    path, club = new_club(owner)

    def table(**query):
        found = owner.get(f"{path}/table", **query).json()["players"]
        return [(p["rank"], p["name"], p["events"], p["wins"], p["spread"], p["percent"]) for p in found]

    def result(event, ada, bo):
        (pairing,) = event.round(1)["pairings"]
        event.do(
            "/results", {"pairing": 1, "scores": [{"Ada": ada, "Bo": bo}[name] for name in pairing["names"]]}
        )

    first, second = (over_the_board(owner, ["Ada", "Bo"], club=club["id"]) for _ in range(2))
    result(first, 400, 300)
    result(second, 400, 390)
    wait_for(lambda: table() == [(1, "Ada", 2, 2, 110, None), (2, "Bo", 2, 0, -110, None)], "both events")
    result(first, 300, 400)
    wait_for(lambda: table() == [(1, "Bo", 2, 1, 90, None), (2, "Ada", 2, 1, -90, None)], "the correction")

    room = Room(owner, sheet=SHEET, club=club["id"]).join(owner)
    room.start()
    room.answer(owner, 1, across(7, 7, "TOE")).raise_for_status()
    room.close(1)
    room.close(2)
    percent = room.read("/standings")["players"][0]["percent"]
    assert wait_for(lambda: table(kind="duplicate"), "the evening") == [
        (1, owner.name, 1, None, None, percent)
    ]
    past = owner.get(f"{path}/events", when="past").json()["events"]
    assert [each["winners"][0]["name"] for each in past] == [owner.name, "Ada", "Bo"]
    assert owner.get(f"{path}/events").json()["events"] == table(season=2020) == []


def test_a_profile_has_averages_a_best_move_and_head_to_head(records_server):
    game, players = started(records_server)
    view = play(game, players)
    wait_for(lambda: not records_server.redis().exists(keys.GAMES.events(game)), "its archiving")

    seat, player = 0, next(each for each in players if each.id == view["players"][0]["id"])
    own, other = (each["score"] for each in view["players"])
    best = max(
        (e for e in player.events(game) if e["type"] == "moved" and e["seat"] == seat),
        key=lambda e: e["score"],
    )
    assert player.get(f"/players/{player.id}/statistics").json() == {
        "games": 1,
        "average_score": own,
        "bingos_a_game": 0,
        "best_move": {"word": best["words"][0]["word"], "score": best["score"], "game": game},
    }
    (met,) = player.get(f"/players/{player.id}/opponents", opponent=view["players"][1]["id"]).json()[
        "opponents"
    ]
    assert (met["name"], met["wins"], met["losses"], met["spread"]) == (
        view["players"][1]["name"],
        own > other,
        own < other,
        own - other,
    )


def test_a_club_that_turns_private_closes_its_events_and_deleting_it_opens_none(records_server):
    owner, player, stranger = account(records_server), guest(records_server), guest(records_server)
    path, club = new_club(owner)
    earlier, room = Tournament(owner, club=club["id"]).join(player), Room(owner, club=club["id"])

    owner.request("PATCH", path, json={"private": True}).raise_for_status()

    assert refusal(earlier.post("/join", by=stranger)) == refusal(room.get("", stranger)) == FORBIDDEN
    assert earlier.read(by=player)["me"]["active"]
    later = Tournament(owner, club=club["id"])
    owner.request("DELETE", path).raise_for_status()
    assert refusal(later.get("", stranger)) == FORBIDDEN
