"""Reports, and what operators do about them."""

import json
import subprocess
import sys

import pytest
from websockets.sync.client import connect

import lettrine.lexicons.builtin as builtin_lexicons
from lettrine.messages.backups import BackupOutcome, NoteBackup
from lettrine.streams import keys
from lettrine.streams.dead_letters import DeadLetter
from lettrine.streams.envelopes import encode
from tests.support.accounts import (
    PASSWORD,
    account,
    ask,
    lettrine,
    new_name,
    reserved_game,
    try_password,
    won,
)
from tests.support.api import Caller, guest, refusal, started, turn
from tests.support.operators import act, operator
from tests.support.release.files import RELEASES, unzip
from tests.support.room_api import Room
from tests.support.server import environment
from tests.support.tournament_api import Tournament
from tests.support.waiting import wait_for

FORBIDDEN, INVALID = (403, "forbidden"), (400, "invalid_request")
INSULT = "you are a turnip"


@pytest.fixture(scope="module")
def admin(server):
    return operator(server)


def chatting(server, ada, rude):
    game = reserved_game(server, [ada, rude], rated=False)
    ada.join(game), rude.join(game)
    for player, text in ((ada, "hello"), (rude, INSULT)):
        player.post(f"/games/{game}/chat", {"text": text}).raise_for_status()
    return game


def report(by, player, **more):
    return by.post("/reports", {"player": player.id, "reason": "Rude"} | more).raise_for_status().json()["id"]


def acts_on(admin, player):
    return [each["kind"] for each in admin.get("/operator/acts", player=player.id).json()["acts"]]


def test_the_command_line_names_operators_whom_no_other_can_touch(server, admin):
    ada = account(server)

    assert lettrine("player", "promote", ada.name, "--data", server.data).returncode == 0
    assert ada.get("/me").json()["operator"]
    for what in ("ban", "sign-in-link"):
        assert refusal(ada.post(f"/operator/players/{admin.id}/{what}")) == FORBIDDEN
    assert lettrine("player", "demote", ada.id, "--data", server.data).returncode == 0

    assert "operator" not in ada.get("/me").json()
    assert refusal(ada.get("/operator/acts")) == FORBIDDEN
    latest = lettrine("player", "acts", "--limit", "1", "--data", server.data).stdout
    assert latest.split("\t")[1:4] == ["command line", "demote", ada.id]


def test_an_operator_sees_chat_only_through_a_player_s_report(server, admin):
    ada, rude = guest(server), guest(server, new_name())
    game = chatting(server, ada, rude)
    assert admin.get(f"/games/{game}/table").json()["chat"] == []
    assert admin.get(f"/operator/reports/{report(admin, rude, game=game)}").json()["chat"] == []

    filed = report(ada, rude)
    assert report(ada, rude, game=game, reason="Very\nrude") == filed

    assert INSULT not in admin.get("/operator/reports", status="open").text
    read = admin.get(f"/operator/reports/{filed}").json()
    assert (read["game"], read["reason"], read["player_name"]) == (game, "Very rude", rude.name)
    assert [(line["name"], line["text"]) for line in read["chat"]] == [("Ada", "hello"), (rude.name, INSULT)]
    for _ in range(2):
        assert admin.post(f"/operator/reports/{filed}/close", {"note": "Warned"}).status_code == 204
    assert filed not in admin.get("/operator/reports", status="open").text
    assert acts_on(admin, rude) == ["close_report", "read_report", "read_report"]
    for body in (
        {"reason": " "},
        {"reason": "x" * 1001},
        {"player": ada.id},
        {"player": admin.id, "game": game},
    ):
        assert refusal(ada.post("/reports", {"player": rude.id, "reason": "Rude"} | body)) == INVALID


def test_a_banned_player_s_name_and_chat_are_nowhere_until_the_ban_is_lifted(server, admin):
    ada, rude, watcher = account(server), account(server), Caller(server.url)
    game = chatting(server, ada, rude)
    ada.take(game, turn("resign", 0))
    club = ada.post("/clubs", {"name": "Club"}).json()
    rude.post(f"/clubs/{club['id']}/join", {"code": club["code"]})
    own_club = rude.post("/clubs", {"name": f"! {rude.name}"}).json()["id"]
    event, room = Tournament(ada).join(ada, rude), Room(ada).join(ada, rude)
    room.start()
    server.wait_until_archived()
    paths = [f"/games/{game}{end}" for end in ("", "/events", "/log", "/gcg", "/sheet")]
    paths += [f"/players/{rude.id}", f"/players/{ada.id}/games", f"/players/{ada.id}/opponents", "/me/export"]
    paths += [f"/clubs/{club['id']}/members", "/clubs", f"/tournaments/{event.id}/standings"]
    paths += [f"/duplicates/{room.id}/standings", f"/duplicates/{room.id}/results.csv"]

    def showing():
        with ada.socket(game, "after=0&table=1") as socket:
            frames = [socket.read()]
            while frames[-1]["type"] != "table":
                frames.append(socket.read())
        texts = {path: ada.get(path).raise_for_status().text for path in paths} | {
            "socket": json.dumps(frames)
        }
        chat = texts["socket"] + ada.get(f"/games/{game}/table").text
        assert "hello" in chat
        return {where for where, text in texts.items() if rude.name in text}, chat.count(INSULT)

    def overview():
        address = f"{server.url.replace('http', 'ws')}/api/v1/tournaments/{event.id}/live"
        return connect(address, proxy=None)

    everywhere = ({*paths, "socket"}, 2)
    assert showing() == everywhere
    with overview() as first:
        assert rude.name in first.recv(30)
        assert act(admin, rude, "ban", note="Insults")["name"] == rude.name

        def is_hidden_from_a_newcomer():
            with overview() as second:
                return rude.name not in second.recv(30)

        wait_for(is_hidden_from_a_newcomer, "the overview to hide the name")
    assert showing() == (set(), 0)
    assert watcher.get(f"/players/{rude.id}").json()["name"] == "Banned player"
    assert rude.id in admin.get("/operator/players", mark="banned", name=rude.name).text
    act(admin, rude, "unban")
    assert showing() == everywhere
    assert own_club in watcher.get("/clubs").text


def test_a_guest_is_found_muted_and_renamed(server, admin):
    ada, rude = guest(server), guest(server, f"Navet é{new_name()}")
    game = chatting(server, ada, rude)
    for text in (rude.name[3:].upper().replace("É", "E"), rude.id):
        assert [each["id"] for each in admin.get("/operator/players", name=text).json()["players"]] == [
            rude.id
        ]

    until = act(admin, rude, "mute", hours=2)["muted_until"]
    for path, body in (("chat", {"text": "hi"}), ("words", {"word": "ZORGL"})):
        assert rude.post(f"/games/{game}/{path}", body).json()["about"] == {"muted_until": until}
    act(admin, rude, "unmute"), act(admin, rude, "rename", name="Polite")

    assert rude.post(f"/games/{game}/chat", {"text": "sorry"}).status_code == 204
    assert ada.view(game)["players"][1]["name"] == "Polite"
    assert refusal(rude.request("PATCH", "/me", json={"name": "Navet"})) == FORBIDDEN
    name = rude.post("/accounts", {"name": new_name(), "password": PASSWORD}).json()["name"]
    assert ada.view(game)["players"][1]["name"] == name
    assert refusal(admin.post(f"/operator/players/{rude.id}/rename", {"name": admin.name})) == (
        409,
        "name_taken",
    )
    renamed = act(admin, rude, "rename", name=new_name())["name"]
    assert try_password(server.url, renamed).json()["id"] == rude.id
    assert acts_on(admin, rude) == ["rename", "rename", "unmute", "mute"]


def test_an_operator_sees_who_is_on_and_ends_a_game_that_the_release_still_verifies(server, admin, tmp_path):
    game, players = started(server, seats=3, private=True, clock={"base_seconds": 600})
    with players[0].socket(game) as socket:
        socket.read_to(1)
        assert players[0].id in admin.get("/operator/online", limit=100).text
    (listed,) = [
        each for each in admin.get("/operator/games", limit=100).json()["games"] if each["id"] == game
    ]
    assert (listed["rack"], listed["racks"]) == (None, None)

    ended = admin.post(f"/operator/games/{game}/end", {"loser": players[2].id}).json()

    assert ended["result"]["ranks"][players[2].view(game)["seat"]] == 3
    assert [each["by_operator"] for each in admin.events(game) if each["type"] == "resigned"] == [True] * 2
    assert admin.post(f"/operator/games/{admin.create()}/end").json()["status"] == "aborted"
    assert (
        wait_for(lambda: admin.get(f"/games/{game}/audit").json()["report"], "its audit")["verdict"]
        == "verified"
    )
    unzip(RELEASES[0] / "client.zip", tmp_path)
    (tmp_path / "lettrine/lexicons/data").symlink_to(builtin_lexicons.FOLDER)
    program = (
        f"import lettrine.client as c; print(c.Client({server.url!r}).game({game!r}).verify(), c.__file__)"
    )
    done = subprocess.run(
        [sys.executable, "-P", "-c", program],
        env=environment(PYTHONPATH=str(tmp_path), no_proxy="*"),
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith(f"True {tmp_path}"), done.stderr


def test_a_cheater_s_games_leave_the_ratings_and_an_ended_game_never_enters_them(server, admin):
    ada, cheater = account(server), account(server)
    won(server, cheater, ada)
    ended = reserved_game(server, [ada, cheater])
    ada.join(ended), cheater.join(ended)
    admin.post(f"/operator/games/{ended}/end").raise_for_status()
    server.wait_until_archived()

    def ratings_after(what):
        act(admin, cheater, what)
        wait_for(lambda: not admin.get(f"/operator/players/{cheater.id}").json()["rerating"], "the rebuild")
        return ada.get(f"/players/{ada.id}").json()["ratings"]

    assert ratings_after("unrate") == {}
    assert ratings_after("rerate")["en"]["games"] == 1
    assert ada.get(f"/players/{ada.id}").json()["counts"]["games"] == 1
    (met,) = ada.get(f"/players/{ada.id}/opponents").json()["opponents"]
    assert (met["wins"], met["draws"], met["losses"]) == (0, 0, 1)


def test_an_operator_sees_the_private_rooms_and_tournaments_that_are_not_over(server, admin):
    ada = account(server)
    room, event = Room(ada, private=True), Tournament(ada, private=True)

    assert room.id in admin.get("/operator/duplicates", limit=100).text
    assert event.id in admin.get("/operator/tournaments", limit=100).text
    assert event.id not in admin.get("/tournaments", limit=100).text
    room.do("/end")
    assert room.id not in admin.get("/operator/duplicates", limit=100).text


def test_export_and_deletion_cover_reports_and_acts(server, admin):
    ada, rude = account(server), account(server)
    chatting(server, ada, rude)
    closed, still_open = report(ada, rude), report(rude, ada, reason="She started it")
    admin.post(f"/operator/reports/{closed}/close"), admin.get(f"/operator/reports/{still_open}")
    act(admin, rude, "mute", note=f"{rude.name} was rude")

    exported = rude.get("/me/export").json()
    assert [each["reason"] for each in exported["reports_made"]] == ["She started it"]
    assert [each["lines"] for each in exported["reports_about_me"]] == [[INSULT]]
    assert [(each["kind"], each["by"]) for each in exported["acts_on_me"]] == [
        ("mute", None),
        ("close_report", None),
    ]
    assert exported["moderation"]["muted_until"]
    assert len(exported["devices"]) == 1
    hers = ada.get("/me/export").json()
    assert hers["reports_about_me"] == hers["acts_on_me"] == []

    rude.request("DELETE", "/me", json={"password": PASSWORD}).raise_for_status()
    assert [admin.get(f"/operator/reports/{each}").status_code for each in (closed, still_open)] == [404] * 2
    assert rude.name not in admin.get("/operator/acts", player=rude.id).text
    assert not server.redis().exists(keys.moderation(rude.id), keys.devices(rude.id))


def test_sign_ups_can_be_closed_or_by_invitation(server, admin):
    early = guest(server)

    def joining(path, caller=None, **more):
        return (caller or Caller(server.url)).post(path, {"name": new_name(), "password": PASSWORD} | more)

    def set_mode(mode):
        admin.request("PUT", "/operator/sign-ups", json={"mode": mode}).raise_for_status()
        assert Caller(server.url).get("/sign-ups").json() == {"mode": mode}

    try:
        set_mode("closed")
        assert joining("/accounts").json()["about"] == {"sign_ups": "closed"}
        assert joining("/guests").status_code == 201
        set_mode("invitation")
        first, second, ended = (
            admin.post("/operator/invitation-codes", {"note": "Mamie"}).json() for _ in range(3)
        )
        admin.request("DELETE", f"/operator/invitation-codes/{ended['id']}").raise_for_status()
        for path in ("/guests", "/accounts"):
            for caller, more in ((None, {}), (early, {}), (None, {"invitation": ended["code"]})):
                assert joining(path, caller, **more).json()["about"] == {"sign_ups": "invitation"}
        assert joining("/guests", admin).status_code == 201

        assert joining("/accounts", name=admin.name, invitation=first["code"]).status_code == 409
        assert [joining("/accounts", invitation=first["code"]).status_code for _ in range(2)] == [201, 403]
        invited = Caller(server.url)
        invited.headers = {
            "Authorization": f"Bearer {joining('/guests', invitation=second['code']).json()['token']}"
        }
        name = joining("/accounts", invited).raise_for_status().json()["name"]
        assert admin.get("/operator/invitation-codes").json()["codes"][0]["used_by_name"] == name
    finally:
        set_mode("open")


def test_an_operator_sees_backups_and_dead_letters_and_adds_a_lexicon(sacrificial_server):
    server, admin = sacrificial_server, operator(sacrificial_server)
    for outcome in (BackupOutcome(1, "good.zip", 9), BackupOutcome(2, "bad.zip", 0, "The disk is full.")):
        assert ask(server, NoteBackup(outcome))[0] == "answer"
    letter = DeadLetter(keys.work("audit", 0), "ValueError: no", b"")
    dropped, retried = (server.redis().xadd(keys.DEAD_WORK, {"m": encode(letter)}).decode() for _ in range(2))

    with server.paused_with_replicas("records"):
        health = admin.get("/operator/health").json()
    assert (health["playable"], health["database"], health["dead_letters"] >= 2) == (True, False, True)
    assert (health["last_backup"]["problem"], health["last_good_backup"]["file"]) == (
        "The disk is full.",
        "good.zip",
    )
    assert admin.get("/operator/dead-letters").json()["letters"][0]["cause"] == "ValueError: no"
    admin.request("DELETE", f"/operator/dead-letters/{dropped}").raise_for_status()
    admin.post(f"/operator/dead-letters/{retried}/retry").raise_for_status()
    assert admin.get("/operator/health").json()["dead_letters"] == health["dead_letters"] - 2

    assert refusal(admin.request("PUT", "/operator/lexicons/en?language=en", content=b"cat")) == INVALID
    admin.request("PUT", "/operator/lexicons/pets?language=en", content=b"cat\nzorgl").raise_for_status()
    assert Caller(server.url).get("/lexicons/pets/words/zorgl").json()["valid"]
    kinds = [each["kind"] for each in admin.get("/operator/acts", limit=3).json()["acts"]]
    assert kinds == ["add_lexicon", "retry_dead_letter", "drop_dead_letter"]
