"""Whose list of games a game is in, and what those players' channels are told of it."""

from enum import IntEnum

from lettrine.game_model.history import GameHistory
from lettrine.game_model.views import view_of
from lettrine.messages.bots import level_of
from lettrine.messages.channel import ChangeFrame, GameFrame, InvitationFrame, RoundFrame
from lettrine.messages.views import View
from lettrine.rules.game import Game


class Role(IntEnum):
    """Why a game is in a player's list. It is stored as the game's score there."""

    INVITED = 0
    OWN = 1
    CALLED = 2
    """By a tournament, to a game that they have yet to join."""


_FIRST_FRAMES: dict[Role, type[ChangeFrame]] = {
    Role.INVITED: InvitationFrame,
    Role.OWN: GameFrame,
    Role.CALLED: RoundFrame,
}


def roles_in(game: Game) -> dict[str, Role]:
    """Return the people who made or joined the game, or are invited to it.

    A match from the queue is nobody's until they join: their ticket tells them of it.
    """
    setup, roles = game.setup, {}
    for seat in game.seats:
        if seat.nonce is not None and not level_of(seat.player):
            roles[seat.player] = Role.OWN
        elif seat.nonce is None and setup.origin != "match" and not level_of(seat.player):
            roles[seat.player] = Role.CALLED if setup.tournament else Role.INVITED
    if _is_made_by_a_player(game):
        roles[setup.creator] = Role.OWN
    return roles


def _is_made_by_a_player(game: Game) -> bool:
    return game.setup.origin not in ("match", "tournament")


def game_frames(history: GameHistory, is_new: bool) -> list[tuple[str, ChangeFrame]]:
    """Return what each player is told when the game is created, joined, started or ended."""
    frames: list[tuple[str, ChangeFrame]] = []
    for player, role in roles_in(history.game).items():
        frame_type = _FIRST_FRAMES[role] if is_new and not history.game.over else GameFrame
        frames.append((player, frame_type(history.stream, view_of(history, player))))
    return frames


def turn_followers(game: Game) -> list[str]:
    """Return who is told when the turn passes: the players, by seat, and a creator who only watches."""
    players, creator = [seat.player for seat in game.seats], game.setup.creator
    return players if creator in players or not _is_made_by_a_player(game) else [*players, creator]


def by_urgency(views: list[View], player: str) -> list[View]:
    """Put first the games that wait for the player, then those in play, each by its last event."""

    def waits_for_player(view: View) -> bool:
        if view.status == "playing":
            return view.seat is not None and view.seat == view.to_move
        return any(each.id == player and not each.joined for each in view.players)

    return sorted(views, key=lambda view: (not waits_for_player(view), view.status != "playing", -view.at))
