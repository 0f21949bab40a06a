"""Until the end, nobody learns another's tiles, the seed or a salt."""

import json
import re

from lettrine.streams import keys
from tests.support.api import Caller, best_turn, guest, play, started, turn


def stored_lines(server, game):
    return [json.loads(fields[b"line"]) for _, fields in server.redis().xrange(keys.GAMES.events(game))]


def look_everywhere(caller, game):
    version = caller.view(game)["version"]
    caller.events(game)
    for past in (1, version // 2, version - 1, version, version + 1):
        caller.get(f"/games/{game}", version=past)
    caller.get(f"/games/{game}/log")
    caller.get(f"/games/{game}/gcg")
    caller.post(f"/games/{game}/join")
    caller.send(game, turn("swap", 0, tiles="Q"))


# All that anybody may be told of a game in play. A new field fails the test until it is listed here.
PUBLIC = """
    id lexicon language seats seeded status version hash turn to_move board bag seat commitment type at
    rules.seven_tile_bonus rules.swap_min_bag rules.idle_rounds scores rack_sizes count bonus score
    players.id players.name players.score players.tiles players.left players.joined game creator
    lexicon_sha256 player name nonce tiles.counts tiles.values tiles.row tiles.col tiles.letter tiles.blank
    words.word words.row words.col words.across words.score code detail
    rated private origin players.account players.declared_bot
"""
OWN = {"rack", "drawn"}


def fields(value, path=""):
    """Yield the path and the value of everything in `value` that is not null."""
    if isinstance(value, dict) and path not in ("tiles.counts", "tiles.values"):
        for key, inner in value.items():
            yield from fields(
                inner, f"{path}.{key}".removeprefix(".").removeprefix("events").removeprefix(".")
            )
    elif isinstance(value, list):
        for inner in value:
            yield from fields(inner, path)
    elif value is not None:
        yield path, value


def told(caller):
    return [field for _, body in caller.received for field in fields(json.loads(body)) if field[0] != "token"]


def test_no_byte_sent_to_an_opponent_or_a_spectator_holds_a_secret(server):
    game, (owner, opponent) = started(server, seed="secrets")
    outsiders = [opponent, guest(server), Caller(server.url)]
    racks = []
    with opponent.socket(game) as a, outsiders[1].socket(game) as b, outsiders[2].socket(game) as c:
        for number in range(6):
            view = owner.view(game)
            racks.append(view["rack"])
            owner.take(
                game, turn("swap", view["turn"], tiles=view["rack"][:5]) if number % 2 else best_turn(view)
            )
            version = play(game, [owner, opponent], 1)["version"]
            for caller in outsiders:
                look_everywhere(caller, game)
        for socket in (a, b, c):
            socket.read_to(version)

    lines = stored_lines(server, game)
    hexes = [server.redis().get(keys.seed(game)).hex(), *[line["salt"] for line in lines]]
    theirs = {line["drawn"] for line in lines if "drawn" in line and line["seat"] != view["seat"]}
    theirs |= {opponent.view(game, version=past)["rack"] for past in range(4, version + 1)} | {""}
    assert not theirs & set(racks)
    for caller in outsiders:
        assert {path for path, _ in told(caller)} <= set(PUBLIC.split()) | (
            OWN if caller is opponent else set()
        )
        assert {value for path, value in told(caller) if path in OWN} <= theirs
        assert all(isinstance(value, int) for path, value in told(caller) if path in ("bag", "players.tiles"))
    for text in [*[str(caller.received) for caller in outsiders], server.log.read_text()]:
        assert not [secret for secret in hexes + racks if secret in text]


def test_once_a_game_is_over_everybody_sees_the_racks_and_the_seed(server):
    game, players = started(server)
    racks = {view["seat"]: view["rack"] for view in (player.view(game) for player in players)}
    players[0].take(game, turn("resign", 0))

    now, then = Caller(server.url).view(game), Caller(server.url).view(game, version=4)

    assert now["racks"] == then["racks"] == [racks[0], racks[1]]
    assert len(now["seed"]) == 64


def test_the_log_holds_no_free_text_and_redis_no_token(server):
    ada, bo = guest(server, "Ada Lovelace"), guest(server)
    game = ada.create(seed="my secret phrase")
    ada.join(game)
    bo.join(game)
    ada.take(game, turn("resign", 0, id="call me on Sunday"))

    *chained, names = ada.get(f"/games/{game}/log").text.splitlines()
    assert "Lovelace" in names
    assert not re.search("Lovelace|phrase|Sunday", "".join(chained))
    on_disk = b"".join(path.read_bytes() for path in (server.data / "redis").rglob("*.aof"))
    assert game.encode() in on_disk
    assert ada.token.encode() not in on_disk
