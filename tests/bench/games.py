"""The cost of a game apart from its turns, and matches a second, beside the release's."""

import json
from collections import Counter

import msgspec
from websockets.asyncio.client import connect

from lettrine.engine.bots import choose
from lettrine.engine.choice import MoveChoice
from lettrine.engine.position import alone
from lettrine.rules.presets import PRESETS
from lettrine.rules.tiles import RACK_SIZE
from tests.bench.measure import Meter, medians, report
from tests.bench.players import CLOCK, in_turn
from tests.bench.posting import Poster
from tests.bench.release import RELEASE, released_server
from tests.bench.servers import floor, run, warm_server
from tests.unit.engine.seats import engine

ROUNDS = 3
GAMES = 100
TURNS = 24
"""Or fewer, if the bag runs low first. A resignation follows."""
MATCHES = 400
AT_ONCE = 100
WISH = {"lexicon": "en", "rules": "club", "clock": CLOCK}
STAGES = ("queueing and creating", "joining", "opening two sockets", "ending, archiving and auditing")


class Player:
    """A new guest, who learns of their match from their channel if it is open, or else by polling."""

    def __init__(self, poster):
        self._poster = poster
        self._channel = None
        self.game = None

    async def arrive(self, with_channel):
        self._token = (await self._poster.post("/guests", {"name": "Ada"}))["token"]
        if with_channel:
            self._channel = await self._open("/me/live")
            await self._channel.recv()

    async def queue(self):
        self.game = (await self._poster.post("/queue", WISH, self._token))["game"]

    async def ask_for_match(self):
        if self._channel:
            self.game = json.loads(await _frame_with(self._channel, '"matched"'))["game"]
        else:
            self.game = (await self.get("/queue"))["game"]

    async def join(self):
        await self._poster.post(f"/games/{self.game}/join", {}, self._token)

    async def connect(self):
        self._socket = await self._open(f"/games/{self.game}/live?after=0")
        await _frame_with(self._socket, '"game_started"')

    async def take_turn(self, view):
        position = alone(tuple(view["board"]), view["rack"], "en", PRESETS["club"])
        choice, turn = choose(engine("en"), position, "casual", 0, 0), {"type": "skip"}
        if isinstance(choice, MoveChoice):
            turn = {"type": "move", "tiles": msgspec.to_builtins(choice.tiles)}
        turn |= {"id": f"turn-{view['turn']}", "turn": view["turn"]}
        return await self._poster.post(f"/games/{self.game}/turns", turn, self._token)

    async def resign(self):
        await self._socket.send('{"type": "resign", "id": "r"}')

    async def see_the_end(self):
        await _frame_with(self._socket, '"game_ended"')
        await self._socket.close()

    async def leave(self):
        if self._channel:
            await self._channel.close()

    async def get(self, path):
        status, answer = await self._poster.request("GET", path, token=self._token)
        assert status == 200, answer
        return json.loads(answer)

    async def _open(self, path):
        address = f"ws://127.0.0.1:{self._poster.port}/api/v1{path}"
        options = {"compression": None, "proxy": None, "open_timeout": 60, "max_queue": None}
        return await connect(
            address, additional_headers={"Authorization": f"Bearer {self._token}"}, **options
        )


async def _frame_with(socket, text):
    while text not in (frame := await socket.recv()):
        assert '"refused"' not in frame, frame
    return frame


async def each(action, players, *arguments):
    await in_turn((action(player, *arguments) for player in players), AT_ONCE)


async def arrivals(poster, games, with_channel):
    players = [Player(poster) for _ in range(2 * games)]
    await each(Player.arrive, players, with_channel)
    return players


async def match(players):
    await each(Player.queue, players)
    while waiting := [player for player in players if not player.game]:
        await each(Player.ask_for_match, waiting)


async def play(pair):
    view = await pair[0].get(f"/games/{pair[0].game}")
    seated = pair if view["seat"] == 0 else pair[::-1]
    while view["turn"] < TURNS and view["bag"] >= RACK_SIZE:
        player = seated[view["to_move"]]
        view = await player.take_turn(await player.get(f"/games/{player.game}"))


async def whole_games(server, with_channel):
    """Return the CPU time for a game, by stage and by process. Its turns are real, and are not metered."""
    poster, meters = Poster(server.port), [Meter(server) for _ in STAGES]
    queueing, joining, connecting, ending = meters
    players = await arrivals(poster, GAMES, with_channel)
    with queueing.running():
        await match(players)
    with joining.running():
        await each(Player.join, players)
    with connecting.running():
        await each(Player.connect, players)
    players.sort(key=lambda player: player.game)
    await each(play, zip(players[::2], players[1::2], strict=True))
    with ending.running():
        await each(Player.resign, players[::2])
        await each(Player.see_the_end, players)
        server.wait_until_settled()
    for player in players[::2]:
        assert (await player.get(f"/games/{player.game}/audit"))["report"]["verdict"] == "verified"
    await each(Player.leave, players)
    poster.rest()
    by_process = sum((meter.cpu for meter in meters), Counter())
    return {
        "in all": 1000 * by_process.total() / GAMES,
        **{stage: meter.cpu_ms(GAMES) for stage, meter in zip(STAGES, meters, strict=True)},
        **{f"in {name}": 1000 * by_process[name] / GAMES for name in server.pids},
    }


async def matches(server, with_channel):
    """The games are then joined, or their expiry would weigh on a later round."""
    poster, meter = Poster(server.port), Meter(server)
    players = await arrivals(poster, MATCHES, with_channel)
    with meter.running():
        await match(players)
    await each(Player.join, players)
    await each(Player.leave, players)
    poster.rest()
    return {"rate": MATCHES / meter.seconds, "cpu_ms": meter.cpu_ms(MATCHES)}


def in_turns(*sides):
    """Return each side's medians. They take turns, so that a busy moment of the machine favours none."""
    rounds = [[side() for side in sides] for _ in range(ROUNDS)]
    return [medians(side) for side in zip(*rounds, strict=True)]


def report_cost(title, cost):
    print(title)
    for part, value in cost.items():
        if value >= 0.05:
            report("server CPU a game" if part == "in all" else f"  {part}", value, "ms")


def main():
    with released_server() as release, warm_server() as server:
        before, now, bare = in_turns(
            lambda: run(whole_games(release, False)),
            lambda: run(whole_games(server, True)),
            lambda: floor(200, "--seconds", "2"),
        )
        turn = bare["cpu_ms_per_turn"]
        report_cost(f"{GAMES} games at once, from POST /queue to the audit, less their turns", now)
        report_cost(f"The same at {RELEASE}, whose players poll", before)
        print("In turns of the floor")
        report("one turn of the floor", turn, "ms")
        report("a game", now["in all"] / turn, at_most=40)
        report(f"a game at {RELEASE}", before["in all"] / turn)

        print(f"{2 * MATCHES} guests queue over HTTP, until each knows their game")
        before, polled, told = in_turns(
            lambda: run(matches(release, False)),
            lambda: run(matches(server, False)),
            lambda: run(matches(server, True)),
        )
        for name, side in (("by channel", told), ("by polling", polled), (f"at {RELEASE}", before)):
            report(f"matches a second, {name}", side["rate"])
            report("  server CPU a match", side["cpu_ms"], "ms")
        report("ratio, by channel", told["rate"] / before["rate"], at_least=3)
        report("ratio, by polling", polled["rate"] / before["rate"])
