"""Whom a game waits for, for what, and until when. Notifications are made from this."""

from lettrine.game_model.player_lists import Role, roles_in
from lettrine.messages.notifications import Wait
from lettrine.rules.clock import ABANDONED_MS, DAY_MS
from lettrine.rules.game import Game

LONGEST_WARNING_MS = DAY_MS // 2
WARNING_SHARE = 4
"""A deadline draws near when a quarter of the turn's time is left."""


def newly_awaited(earlier: Game | None, game: Game) -> str:
    """Return the players that `game` waits for and `earlier` did not, between spaces."""
    if game.to_move is not None:
        has_passed = earlier is None or earlier.turn != game.turn or earlier.to_move != game.to_move
        return game.seats[game.to_move].player if has_passed else ""
    if earlier is None and game.status == "waiting":
        return " ".join(player for player, role in roles_in(game).items() if role != Role.OWN)
    return ""


def wait_for(game: Game, player: str, put_off: int = 0) -> Wait | None:
    """`put_off` is the time that outages have taken from this turn, and that will be given back."""
    others = tuple(seat.player for seat in game.seats if seat.player != player)
    if game.status == "waiting":
        role = roles_in(game).get(player, Role.OWN)
        if role == Role.OWN:
            return None
        return Wait("round" if role == Role.CALLED else "invitation", others, game.since)
    if game.over or game.to_move is None or game.seats[game.to_move].player != player:
        return None
    if game.flag_at is None and len(game.people) < 2:
        # No bot claims a game.
        return Wait("turn", others, game.since)
    deadline = game.flag_at or game.since + ABANDONED_MS
    warning = min((deadline - game.since) // WARNING_SHARE, LONGEST_WARNING_MS)
    deadline += put_off
    return Wait("turn", others, game.since, deadline - warning, deadline, game.flag_at is None, put_off)
