"""Ending a game as an operator, with events that every released verifier knows."""

from lettrine.errors import Refused
from lettrine.game.commands import Commands, GameStore
from lettrine.game_model.history import GameHistory
from lettrine.game_model.views import view_of
from lettrine.messages.game import EndByOperator
from lettrine.messages.views import View
from lettrine.rules.commands import ENDED_BY_OPERATOR, Abort, Resign
from lettrine.rules.game import Game


async def end_by_operator(store: GameStore, commands: Commands, request: EndByOperator, at: int) -> View:
    async def attempt(history: GameHistory) -> GameHistory:
        return await commands.attempt(history, _next_to_end(history.game, request.loser), at)

    history = await store.current(request.game)
    while not history.game.over:
        try:
            history = await store.change(request.game, attempt, lambda now: now.game.over)
        except Refused:
            # A clock may have ended it first.
            if not (history := await store.current(request.game)).game.over:
                raise
    return view_of(history, None)


def _next_to_end(game: Game, loser: str | None) -> Abort | Resign:
    """Between equal scores, the player on turn goes first."""
    if game.status == "waiting":
        return Abort(None, "cancelled")
    seats = game.seats
    last = min(game.remaining, key=lambda n: (seats[n].player != loser, seats[n].score, n != game.to_move))
    return Resign(seats[last].player, ENDED_BY_OPERATOR)
