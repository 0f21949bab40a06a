"""Until the end, nobody learns another's tiles, the seed or a salt."""

import json
import re

from lettrine.streams import keys
from tests.support.api import Caller, best_turn, guest, play, started, turn


def stored_lines(server, game):
    return [json.loads(fields[b"line"]) for _, fields in server.redis().xrange(keys.events(game))]


def look_everywhere(caller, game):
    version = caller.view(game)["version"]
    caller.events(game)
    for past in (1, version // 2, version - 1, version, version + 1):
        caller.get(f"/games/{game}", version=past)
    caller.get(f"/games/{game}/log")
    caller.get(f"/games/{game}/gcg")
    caller.post(f"/games/{game}/join")
    caller.send(game, turn("swap", 0, tiles="Q"))


def tile_piles(received):
    """Return each run of capitals and blanks, sorted, but for the words on the board."""
    text = re.sub(
        r'"word":"\w+"|"board":\[.*?\]|"counts":\{.*?\}|"values":\{.*?\}|"letter":"."', "", "".join(received)
    )
    return {"".join(sorted(run)) for run in re.findall(r"(?<![\w-])[A-Z?]+(?![\w-])", text)}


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
    own = [line for line in lines if line.get("seat") == view["seat"] and "drawn" in line]
    piles = (
        racks + [line["drawn"] for line in own] + [line["tiles"] for line in own if line["type"] == "swapped"]
    )
    piles = {"".join(sorted(pile)) for pile in piles}
    hexes = [server.redis().get(keys.seed(game)).hex(), *[line["salt"] for line in lines]]
    owner.events(game)
    assert piles <= tile_piles(owner.received), "the search must be able to find tiles"
    for text in [*[caller.received for caller in outsiders], [server.log.read_text()]]:
        assert not piles & tile_piles(text)
        assert not [secret for secret in hexes if secret in "".join(text)]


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

    assert not re.search("Lovelace|phrase|Sunday", json.dumps(stored_lines(server, game)))
    on_disk = b"".join(path.read_bytes() for path in (server.data / "redis").rglob("*.aof"))
    assert game.encode() in on_disk
    assert ada.token.encode() not in on_disk
