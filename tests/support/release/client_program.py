"""A program that knows only a released client: `python client_program.py URL CLOCK_SECONDS`.

It takes a game from the queue. On each turn it prints its view, and reads what to play. Last, it
prints how the game ended.
"""

import json
import sys

import lettrine.client
from lettrine.client import Client, Clock, Tile


def main(url, seconds):
    with Client(url, patience=30) as client:
        game = client.as_guest("Released").find_game("en", clock=Clock(base_seconds=int(seconds)))
        for view in game.turns():
            shown = {name: getattr(view, name) for name in ("board", "rack", "language", "turn")}
            print(json.dumps(shown), flush=True)
            turn = json.loads(sys.stdin.readline())
            if turn["type"] == "move":
                game.move(Tile(**tile) for tile in turn["tiles"])
            else:
                game.skip()
        ending = {"status": game.refresh().status, "last_event": list(game.events())[-1]["type"]}
        print(json.dumps(ending | {"verified": game.verify(), "client": lettrine.client.__file__}))


if __name__ == "__main__":
    main(*sys.argv[1:])
