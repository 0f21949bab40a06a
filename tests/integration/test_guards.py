"""Every route, as a stranger with no token, a signed-in spectator and the opponent."""

import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from lettrine.gateway.accounts import guards
from lettrine.gateway.app import create_app
from tests.support.accounts import PASSWORD, account
from tests.support.api import Caller, guest, my_turn_or_the_end, started, turn
from tests.support.operators import operator
from tests.support.room_api import Room, answer
from tests.support.tournament_api import Tournament

# A route, a body, and the statuses that the three callers get. It is the owner's turn in the game.
STATED = {
    "POST /guests": ({"name": "Zoe"}, 201, 201, 201),
    "POST /accounts": ({"name": "", "password": PASSWORD}, 400, 400, 400),
    "POST /sessions": ({"name": "nobody", "password": PASSWORD}, 401, 401, 401),
    "GET /me": (None, 200, 200, 200),
    "PATCH /me": ({"name": "Zoe"}, 401, 200, 200),
    "PUT /me/password": ({"old": PASSWORD, "new": PASSWORD}, 401, 403, 403),
    "GET /me/export": (None, 401, 200, 200),
    "GET /me/games": (None, 401, 200, 200),
    "GET /me/blocks": (None, 401, 200, 200),
    "PUT /me/blocks/{id}": (None, 401, 204, 204),
    "DELETE /me/blocks/{id}": (None, 401, 204, 204),
    "GET /games": (None, 200, 200, 200),
    "POST /games": ({}, 401, 201, 201),
    "GET /games/{id}": (None, 200, 200, 200),
    "GET /games/{id}/events": (None, 200, 200, 200),
    "GET /games/{id}/table": (None, 200, 200, 200),
    "GET /games/{id}/ratings": (None, 200, 200, 200),
    "POST /games/{id}/join": ({}, 401, 409, 200),
    "POST /games/{id}/turns": (turn("skip", 0), 401, 403, 409),
    "POST /games/{id}/abort": (None, 401, 403, 409),
    "POST /games/{id}/words": ({"word": "ZORGL"}, 401, 403, 200),
    "POST /games/{id}/call-off": (None, 401, 403, 200),
    "POST /games/{id}/claim": (None, 401, 403, 409),
    "POST /games/{id}/rematch": (None, 401, 403, 409),
    "POST /games/{id}/chat": ({"text": "hi"}, 401, 403, 204),
    "GET /games/{id}/hints": (None, 401, 403, 403),
    "GET /games/{id}/log": (None, 409, 409, 409),
    "GET /games/{id}/gcg": (None, 409, 409, 409),
    "GET /games/{id}/sheet": (None, 409, 409, 409),
    "GET /games/{id}/audit": (None, 409, 409, 409),
    "POST /games/{id}/review": (None, 409, 409, 409),
    "POST /sheets": ({}, 400, 400, 400),
    "POST /reviews": ({}, 400, 400, 400),
    "GET /reviews/{id}": (None, 404, 404, 404),
    "POST /analyses": ({"board": ["Z" * 15] * 15, "rack": "A"}, 422, 422, 422),
    "GET /analyses/{id}": (None, 404, 404, 404),
    "GET /puzzles/next": (None, 200, 200, 200),
    "GET /puzzles/daily": (None, 200, 200, 200),
    "GET /puzzles/{id}": (None, 404, 404, 404),
    "POST /puzzles/{id}/attempts": ({"id": "a"}, 401, 404, 404),
    "GET /me/puzzles": (None, 401, 200, 200),
    "GET /me/entered-games": (None, 401, 200, 200),
    "PUT /me/entered-games/{id}": ({"players": ["Ann", "Bob"]}, 401, 200, 200),
    "GET /me/entered-games/{id}": (None, 401, 404, 404),
    "GET /me/entered-games/{id}/gcg": (None, 401, 404, 404),
    "DELETE /me/entered-games/{id}": (None, 401, 204, 204),
    "POST /duplicates": ({}, 401, 201, 201),
    "GET /duplicates/{id}": (None, 200, 200, 200),
    "POST /duplicates/{id}/join": ({}, 401, 200, 200),
    "POST /duplicates/{id}/answers": (answer(1, [], final=True), 401, 403, 200),
    "POST /duplicates/{id}/start": (None, 401, 403, 403),
    "POST /duplicates/{id}/close": ({"round": 1}, 401, 403, 403),
    "POST /duplicates/{id}/pause": (None, 401, 403, 403),
    "POST /duplicates/{id}/resume": (None, 401, 403, 403),
    "POST /duplicates/{id}/end": (None, 401, 403, 403),
    "POST /duplicates/{id}/paper-players": ({"id": "p", "name": "Zoe"}, 401, 403, 403),
    "GET /duplicates/{id}/paper-players": (None, 401, 403, 403),
    "GET /duplicates/{id}/rounds/{n}": (None, 409, 409, 409),
    "GET /duplicates/{id}/standings": (None, 200, 200, 200),
    "GET /duplicates/{id}/events": (None, 200, 200, 200),
    "GET /duplicates/{id}/results.csv": (None, 200, 200, 200),
    "GET /duplicates/{id}/qr.svg": (None, 200, 200, 200),
    "GET /duplicates/{id}/log": (None, 409, 409, 409),
    "GET /duplicates/{id}/sheet": (None, 409, 409, 409),
    "GET /duplicates/{id}/audit": (None, 409, 409, 409),
    "POST /duplicate-sheets": ({}, 400, 400, 400),
    "GET /daily-duplicates/{lexicon}": (None, 200, 200, 200),
    "POST /daily-duplicates/{lexicon}": (None, 401, 403, 403),
    "GET /me/duplicates": (None, 401, 200, 200),
    "GET /players/{id}/duplicates": (None, 200, 200, 200),
    "POST /tournaments": ({"name": "Open", "format": "swiss"}, 401, 403, 403),
    "GET /tournaments": (None, 200, 200, 200),
    "GET /tournaments/{id}": (None, 200, 200, 200),
    "POST /tournaments/{id}/join": ({"player": "another"}, 401, 403, 403),
    "POST /tournaments/{id}/withdraw": ({"player": "another"}, 401, 403, 403),
    "POST /tournaments/{id}/players": ({"name": "Zoe"}, 401, 403, 403),
    "POST /tournaments/{id}/start": (None, 401, 403, 403),
    "POST /tournaments/{id}/results": ({"pairing": 1, "scores": [1, 2]}, 401, 403, 403),
    "POST /tournaments/{id}/rounds/{n}/pairings": ({"players": ["another"]}, 401, 403, 403),
    "POST /tournaments/{id}/finish": (None, 401, 403, 403),
    "GET /tournaments/{id}/rounds/{n}": (None, 200, 200, 200),
    "GET /tournaments/{id}/standings": (None, 200, 200, 200),
    "GET /tournaments/{id}/corrections": (None, 200, 200, 200),
    "GET /tournaments/{id}/export": (None, 400, 400, 400),
    "GET /tournaments/{id}/log": (None, 200, 200, 200),
    "POST /clubs": ({"name": "Club"}, 401, 403, 403),
    "GET /clubs": (None, 200, 200, 200),
    "GET /me/clubs": (None, 401, 200, 200),
    "GET /clubs/{id}": (None, 200, 200, 200),
    "PATCH /clubs/{id}": ({"name": "Mine"}, 401, 403, 403),
    "DELETE /clubs/{id}": (None, 401, 403, 403),
    "POST /clubs/{id}/code": (None, 401, 403, 403),
    "POST /clubs/{id}/join": (None, 401, 403, 200),
    "GET /clubs/{id}/members": (None, 200, 200, 200),
    "PUT /clubs/{id}/members/{player}": ({"role": "member"}, 401, 403, 403),
    "DELETE /clubs/{id}/members/{player}": (None, 401, 403, 403),
    "GET /clubs/{id}/events": (None, 200, 200, 200),
    "GET /clubs/{id}/table": (None, 200, 200, 200),
    "GET /clubs/{id}/lexicons": (None, 401, 403, 200),
    "PUT /clubs/{id}/lexicons/{name}": (None, 401, 403, 403),
    "GET /clubs/{id}/lexicons/{name}": (None, 401, 403, 404),
    "DELETE /clubs/{id}/lexicons/{name}": (None, 401, 403, 403),
    "GET /players/{id}/statistics": (None, 200, 200, 200),
    "GET /players/{id}/opponents": (None, 200, 200, 200),
    "POST /challenges": ({"name": "nobody"}, 401, 404, 404),
    "GET /queue": (None, 401, 200, 200),
    "POST /queue": ({"lexicon": "en", "rated": True}, 401, 403, 403),
    "DELETE /queue": (None, 401, 200, 200),
    "GET /pools": (None, 200, 200, 200),
    "GET /lexicons": (None, 200, 200, 200),
    "GET /lexicons/{name}/words/{word}": (None, 200, 200, 200),
    "GET /lexicons/{name}/two-letter-words": (None, 200, 200, 200),
    "GET /lexicons/{name}/search": (None, 400, 400, 400),
    "GET /lexicons/{name}/drill": (None, 200, 200, 200),
    "POST /lexicons/{name}/drill/answers": (
        {"id": "a", "letters": "AT", "words": [], "milliseconds": 0},
        *(401, 200, 200),
    ),
    "GET /me/training": (None, 401, 200, 200),
    "DELETE /me/training/{lexicon}": (None, 401, 204, 204),
    "GET /players/{id}": (None, 200, 200, 200),
    "GET /players/{id}/games": (None, 200, 200, 200),
    "GET /players/{id}/ratings/{lexicon}": (None, 200, 200, 200),
    "GET /leaderboards/{lexicon}": (None, 200, 200, 200),
    "GET /sign-ups": (None, 200, 200, 200),
    "GET /me/devices": (None, 401, 200, 200),
    "DELETE /me/devices/{id}": (None, 401, 400, 400),
    "POST /me/device-links": (None, 401, 201, 201),
    "GET /me/recovery-code": (None, 401, 200, 200),
    "POST /me/recovery-code": ({"password": PASSWORD}, 401, 403, 403),
    "GET /push-key": (None, 401, 200, 200),
    "GET /me/subscription": (None, 401, 200, 200),
    "PUT /me/subscription": ({"endpoint": "", "keys": {"p256dh": "", "auth": ""}}, 401, 400, 400),
    "DELETE /me/subscription": (None, 401, 204, 204),
    "POST /reports": ({"player": "nobody", "reason": "Rude"}, 401, 404, 404),
    "DELETE /sessions": (None, 401, 204, 204),
    "DELETE /me": ({}, 401, 204, 204),
}


# A route, a body, and the status that an operator gets. A stranger gets 401, and any other player 403.
FOR_OPERATORS = {
    "GET /operator/reports": (None, 200),
    "GET /operator/reports/{id}": (None, 404),
    "POST /operator/reports/{id}/close": (None, 404),
    "GET /operator/online": (None, 200),
    "GET /operator/games": (None, 200),
    "GET /operator/duplicates": (None, 200),
    "GET /operator/tournaments": (None, 200),
    "POST /operator/games/{id}/end": (None, 200),
    "GET /operator/players": (None, 200),
    "GET /operator/players/{id}": (None, 200),
    "POST /operator/players/{id}/rename": ({"name": "Zoe"}, 200),
    "POST /operator/players/{id}/sign-in-link": (None, 201),
    **{
        f"POST /operator/players/{{id}}/{act}": (None, 200)
        for act in ("mute", "unmute", "ban", "unban", "unrate", "rerate")
    },
    "GET /operator/acts": (None, 200),
    "PUT /operator/sign-ups": ({"mode": "open"}, 200),
    "GET /operator/invitation-codes": (None, 200),
    "POST /operator/invitation-codes": (None, 201),
    "DELETE /operator/invitation-codes/{id}": (None, 204),
    "PUT /operator/lexicons/{name}": (None, 400),
    "GET /operator/health": (None, 200),
    "GET /operator/dead-letters": (None, 200),
    "POST /operator/dead-letters/{id}/retry": (None, 404),
    "DELETE /operator/dead-letters/{id}": (None, 404),
}


def api_handlers():
    app = create_app(gateway=None)
    return {
        f"{method} {route.path_format.removeprefix('/api/v1')}": handler
        for route in app.routes
        if route.path.startswith("/api/")
        for method, (handler, _) in getattr(route, "route_handler_map", {}).items()
        if method != "OPTIONS"
    }


def test_every_route_has_one_guard_and_a_line_in_the_table():
    handlers = api_handlers()

    assert set(handlers) == {*STATED, *FOR_OPERATORS}
    # A socket checks its caller once open, as test_socket.py and test_channel.py show.
    paths = {route.path_format for route in create_app(gateway=None).routes if route.scope_type != "http"}
    assert paths == {
        f"/api/v1/{each}/live" for each in ("games/{id}", "duplicates/{id}", "tournaments/{id}", "me")
    }
    for route, handler in handlers.items():
        if " /operator/" in route:
            guard = guards.operator
        else:
            guard = guards.player if STATED[route][1] == 401 and route != "POST /sessions" else guards.anyone
        assert handler.guards == [guard], route


def test_only_an_operator_reaches_the_operator_s_routes(server):
    game, (target, opponent) = started(server)
    others, admin = (Caller(server.url), opponent, account(server)), operator(server)
    before = target.view(game), target.get("/me").json()

    def statuses(caller):
        return [
            caller.insist(
                method, path.format(id=game if "/games/" in path else target.id, name="en"), body
            ).status_code
            for route, (body, _) in FOR_OPERATORS.items()
            for method, path in [route.split()]
        ]

    assert [set(statuses(caller)) for caller in others] == [{401}, {403}, {403}]
    assert (target.view(game), target.get("/me").json()) == before
    assert admin.get("/operator/acts", player=target.id).json()["acts"] == []
    assert statuses(admin) == [status for _, status in FOR_OPERATORS.values()]


ROOM_ROUTES = [route for route in STATED if " /duplicates/" in route]
COMPETITION_ROUTES = [route for route in STATED if " /tournaments/" in route or " /clubs/" in route]


def test_only_a_director_directs_and_only_organisers_change_a_club(server):
    owner, player = account(server), account(server)
    club = owner.post("/clubs", {"name": "Club"}).json()
    player.post(f"/clubs/{club['id']}/join", {"code": club["code"]}).raise_for_status()
    event = Tournament(owner, club=club["id"]).join(owner, player)
    before = event.do("/start"), owner.get(f"/clubs/{club['id']}").json()
    callers = (Caller(server.url), guest(server), player)

    for route in COMPETITION_ROUTES:
        (method, path), (body, *expected) = route.split(), STATED[route]
        path = path.format(id=club["id"] if "clubs" in path else event.id, n=1, player=owner.id, name="ours")

        assert [caller.insist(method, path, body).status_code for caller in callers] == expected, route
    assert (event.read(), owner.get(f"/clubs/{club['id']}").json()) == before


def test_only_its_organiser_runs_a_room(server):
    owner, player = guest(server), guest(server)
    room = Room(owner).join(owner, player)
    before = room.start()

    for route in ROOM_ROUTES:
        (method, path), (body, *expected) = route.split(), STATED[route]
        callers = (Caller(server.url), guest(server), player)
        answers = [caller.insist(method, path.format(id=room.id, n=1), body) for caller in callers]

        assert [each.status_code for each in answers] == expected, route
    assert room.read()["hash"] == before["hash"]


@pytest.mark.parametrize(
    "route", [route for route in STATED if route not in ROOM_ROUTES + COMPETITION_ROUTES]
)
def test_nobody_acts_for_another_or_sees_their_rack(server, route):
    game, (owner, opponent) = started(server)
    before, (body, *expected) = owner.view(game), STATED[route]
    method, path = route.split()
    path = path.format(id=game if path.startswith("/games") else owner.id, name="en", word="at", lexicon="en")

    answers = [caller.insist(method, path, body) for caller in (Caller(server.url), guest(server), opponent)]

    assert [each.status_code for each in answers] == expected
    assert not any(f'"{before["rack"]}"' in each.text for each in answers)
    if route == "DELETE /me":
        # The opponent has resigned by leaving, which is to act for nobody else.
        resigned, ended = owner.events(game, before["version"])
        assert (resigned["type"], resigned["seat"]) == ("resigned", 1 - before["seat"])
        assert ended["result"]["winners"] == [before["seat"]]
    else:
        assert owner.view(game)["hash"] == before["hash"]


@pytest.mark.timeout(400)
def test_schemathesis_finds_no_server_error(start_server, tmp_path):
    server = start_server()
    player = operator(server)
    game = player.create(bots=["beginner"])
    player.join(game)
    # Until the workers have loaded the engine, a hint rightly gets 503.
    my_turn_or_the_end(player, game)
    player.insist("GET", f"/games/{game}/hints")
    room = Room(player).join(player)
    club = player.post("/clubs", {"name": "Club"}).json()["id"]
    ids = {"games": game, "duplicates": room.id, "tournaments": Tournament(player).id, "clubs": club}
    schema = httpx.get(f"{server.url}/schema/openapi.json", trust_env=False).json()
    for path, operations in schema["paths"].items():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                own = next((id for kind, id in ids.items() if f"/{kind}/{{" in path), player.id)
                real = {"id": own, "lexicon": "en", "name": "en"}
                parameter |= {"example": real[parameter["name"]]} if parameter["name"] in real else {}
    (tmp_path / "schema.json").write_text(json.dumps(schema))

    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", "schema.json", "--url", server.url),
            *("--header", f"Authorization: Bearer {player.token}", "--checks", "not_a_server_error"),
            *("--phases", "examples,fuzzing", "--max-examples", "15", "--seed", "1", "--no-color"),
            # These would end the token that all the rest is tried with.
            *("--exclude-name-regex", "^DELETE /api/v1/(sessions|me)$", "--suppress-health-check", "all"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout[-6000:]
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) >= len(STATED) + len(FOR_OPERATORS) - 2
    assert "Traceback" not in server.log.read_text()
