"""A game as of one line of its log, with the turns that led to it."""

from hashlib import blake2s
from typing import TypeAlias

from msgspec import msgpack
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.eventstore.kind import History, Step
from lettrine.formats.log import Line, write_line
from lettrine.rules.commands import Abort, Challenge, Command, Join, Turn
from lettrine.rules.decide import turn_behind
from lettrine.rules.events import Event, GameCreated, TurnTaken
from lettrine.rules.evolve import begin, evolve
from lettrine.rules.game import Game

_encode = msgpack.Encoder().encode

TakenTurns: TypeAlias = "tuple[str, bytes, TakenTurns] | None"
"""A linked list, which all the histories of a game share: a turn's key, its digest, and those before it."""


class GameHistory(History, frozen=True):
    game: Game
    turns: TakenTurns

    def holds(self, command: Command) -> bool:
        """Tell whether `command` was carried out already. Refuse another turn under a used id."""
        if isinstance(command, Join):
            return self.game.has_joined(command.player)
        if isinstance(command, Abort):
            return self.game.status == "aborted"
        if not isinstance(command, Turn):
            return False
        key, turns, spellings = _key(command), self.turns, []
        while turns:
            if turns[0] == key:
                spellings.append(turns[1])
            turns = turns[2]
        if spellings and _digest(command) not in spellings:
            raise Refused("id_reused", "You took another turn with this id. Give each turn its own.")
        return bool(spellings)


GameStep = Step[Line, GameHistory]


def after_line(history: GameHistory | None, line: Line) -> GameHistory:
    event, link = line.event, line.link
    if history is None:
        if not isinstance(event, GameCreated):
            raise ValueError("the log does not start with the game's creation")
        return GameHistory(event.game, link.version, line.hash, link.at, begin(event, link.at), None)
    turns = history.turns
    if isinstance(event, TurnTaken):
        turn = turn_behind(history.game, event)
        turns = _key(turn), _digest(turn), turns
        if isinstance(turn, Challenge) and len(turn.words) == len(history.game.challengeable):
            # It may have been sent with no words, which stands for all of them.
            turns = _key(turn), _digest(replace(turn, words=())), turns
    game = evolve(history.game, event, link.at)
    return GameHistory(history.stream, link.version, line.hash, link.at, game, turns)


def next_step(history: GameHistory | None, event: Event, at: int) -> GameStep:
    """Write `event` as the line that follows `history`, or else starts a log."""
    version, tip = (history.version, history.hash) if history else (0, None)
    line = write_line(event, version + 1, tip, at)
    return line, after_line(history, line)


def _key(turn: Turn) -> str:
    return f"{turn.player} {turn.id}"


def _digest(turn: Turn) -> bytes:
    """It tells one turn from another, and takes far less memory."""
    return blake2s(_encode(turn), digest_size=15).digest()
