"""Accounts, and the rated games between them."""

import json
import secrets
import subprocess
from functools import cache

from msgspec.structs import replace

from lettrine.messages.game import CreateGame
from lettrine.messages.ids import new_id
from lettrine.records import archive
from lettrine.records.history import EndedGame
from lettrine.rules.events import GameEnded, PlayerJoined, Result
from lettrine.rules.presets import PRESETS
from lettrine.streams import keys
from lettrine.streams.envelopes import RequestBatch, SentRequest, decode_replies, encode
from tests.support.api import Caller, turn
from tests.support.logs import chained, real_table
from tests.support.server import LETTRINE, environment

PASSWORD = "correct horse"


def new_name():
    return f"Player {secrets.token_hex(5)}"


def signed(caller, path, name, password=PASSWORD):
    made = caller.post(path, {"name": name, "password": password}).raise_for_status().json()
    caller.id, caller.name, caller.token = made["id"], made["name"], made["token"]
    caller.headers = caller.headers | {"Authorization": f"Bearer {caller.token}"}
    return caller


def account(server, name=None):
    return signed(Caller(server.url), "/accounts", name or new_name())


def try_password(url, name, password=PASSWORD, address="127.0.0.1"):
    body = {"name": name, "password": password}
    return Caller(url).request("POST", "/sessions", {"X-Forwarded-For": address}, json=body)


def ask(server, request):
    """Put a request on the bus, as another service would. Return the outcome and its body."""
    sender = f"test-{secrets.token_hex(6)}"
    with server.redis("BUS") as bus:
        bus.xadd(
            keys.requests(request.service), {"m": encode(RequestBatch(sender, [SentRequest(0, request)]))}
        )
        [(_, [(_, fields)])] = bus.xread({keys.replies(sender): 0}, block=4500)
        bus.delete(keys.replies(sender))
    (reply,) = decode_replies(fields[b"m"])
    return reply.outcome, json.loads(bytes(reply.body))


def reserved_game(server, players, lexicon="en", rated=True, **more):
    """Create a game as matchmaking does. A rated one is from the queue, so it counts however it ends."""
    ids, origin = tuple(player.id for player in players), "match" if rated else "challenge"
    asked = CreateGame(
        new_id(), ids[0], lexicon, PRESETS["club"], len(ids), rated=rated, origin=origin, reserved=ids, **more
    )
    outcome, body = ask(server, asked)
    assert outcome == "answer", body
    return asked.game


def won(server, winner, *losers, **game):
    """Return a game, rated unless told otherwise, that the `losers` have resigned."""
    game_id = reserved_game(server, [winner, *losers], **game)
    for player in (winner, *losers):
        player.join(game_id)
    for loser in losers:
        loser.take(game_id, turn("resign", 0))
    return game_id


def lettrine(*arguments, **variables):
    return subprocess.run(
        [LETTRINE, *arguments], env=environment(**variables), capture_output=True, text=True
    )


def rated_log(game, players, winners, at):
    """Return the lines of a rated game that are not turns, which are all that records reads."""
    created = replace(
        _club_game(), game=game, rated=True, seeded=False, origin="match", reserved=tuple(players)
    )
    joins = [PlayerJoined(seat, player, "") for seat, player in enumerate(players)]
    ranks = tuple(1 if seat in winners else 2 for seat in range(2))
    ended = GameEnded((0, 0), tuple(450 - 50 * rank for rank in ranks), Result("out", winners, ranks), "")
    return chained([created, *joins, ended], [at] * 4)


def archive_log(connection, *logs):
    """Archive these logs as one batch."""
    archive.save_games(connection, [EndedGame(lines) for lines in logs], {})


@cache
def _club_game():
    return real_table(rules="club").events[0]
