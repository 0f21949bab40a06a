"""Quick games in words of up to three letters, which the added lexicon has too."""

import msgspec

from tests.support.api import my_turn_or_the_end, turn
from tests.support.waiting import wait_for
from tests.support.words import generator

LONGEST = 3


def short_turn(view):
    """Return the top move, or else a skip."""
    if play := generator(view["language"], LONGEST).best(view["board"], view["rack"], view["language"]):
        return turn("move", view["turn"], tiles=msgspec.to_builtins(play.tiles))
    return turn("skip", view["turn"])


def play_on(game, players, turns=1000):
    """Take that many turns for the people in a game, or play to its end. Return the last view."""
    by_id, view = {player.id: player for player in players}, players[0].view(game)
    for _ in range(turns):
        if view["status"] != "playing":
            break
        # When a bot is on turn, its one opponent waits for it.
        player = by_id.get(view["players"][view["to_move"]]["id"], players[0])
        view = my_turn_or_the_end(player, game)
        if view["status"] == "playing":
            view = player.take(game, short_turn(view))
    return view


def audit_of(caller, game):
    """Return the server's own report, once it is made."""
    path = f"/games/{game}/audit"
    return wait_for(lambda: caller.insist("GET", path).raise_for_status().json()["report"], path, 120)
