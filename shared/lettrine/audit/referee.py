"""Playing a game again through the rules, and holding each recorded event against theirs."""

import re
from collections.abc import Container

from lettrine.audit.commands import awaited, command_behind, described
from lettrine.audit.draws import as_recorded
from lettrine.audit.mismatch import Mismatch, difference, spelled_out
from lettrine.audit.report import Check
from lettrine.errors import Refused
from lettrine.rules import answers
from lettrine.rules.check import check
from lettrine.rules.decide import decide
from lettrine.rules.events import (
    Challenged,
    ChallengeLapsed,
    ClockCredited,
    Event,
    Forfeited,
    GameCreated,
    GameEnded,
    Moved,
    Swapped,
    TurnTaken,
    WordAccepted,
)
from lettrine.rules.evolve import begin, evolve
from lettrine.rules.game import Game
from lettrine.rules.questions import Answer, CheckWords, InvalidWords, Question, ScoreMove, ValueRacks

_CHECK_OF_FIELD: dict[str, Check] = {
    "racks": "draws",
    "first": "draws",
    "drawn": "draws",
    "words": "scores",
    "bonus": "scores",
    "score": "scores",
    "penalty": "scores",
    "withdrawal": "words",
    "charged_ms": "times",
    "credited_ms": "times",
    "penalties": "times",
}
_OUT_OF_TURN = ("not_your_turn", "game_not_started")


class Referee:
    """`words` is None if the list is missing. `seed` is the seed, or the reason why there is none."""

    def __init__(self, setup: GameCreated, words: Container[str] | None, seed: bytes | Mismatch) -> None:
        self.game = begin(setup)
        self._words = words
        self._seed = seed
        self._turn_ids: set[tuple[int, str]] = set()

    def follow(self, recorded: Event, at: int) -> None:
        """Go on to the game after `recorded`, or raise Mismatch if the rules give another event."""
        game = self.game
        if game.over:
            raise Mismatch("ending", "nothing after the game's last event", described(recorded))
        command = command_behind(game, recorded)
        try:
            event = decide(
                game, command, [self._answer(each, recorded) for each in check(game, command, at)], at
            )
        except Refused as refusal:
            raise _refused(game, recorded, refusal, at) from None
        if event != recorded:
            raise _unlike(event, recorded)
        if isinstance(event, TurnTaken):
            if (event.seat, event.id) in self._turn_ids:
                raise Mismatch("turn_order", f"an id that seat {event.seat} has not used", f"id {event.id!r}")
            self._turn_ids.add((event.seat, event.id))
        self.game = evolve(game, event, at)

    def _answer(self, question: Question, recorded: Event) -> Answer:
        match question:
            case CheckWords():
                if self._words is None:
                    withdrawn = isinstance(recorded, Challenged) and recorded.withdrawal
                    return InvalidWords(question.words if withdrawn else ())
                return answers.from_lexicon(question, self._words)
            case ScoreMove() | ValueRacks():
                return answers.from_values(question)
        if isinstance(self._seed, Mismatch):
            return as_recorded(question, recorded, self._seed)
        return answers.from_seed(question, self._seed)


def _unlike(event: Event, recorded: Event) -> Mismatch:
    path, expected, found = difference(event, recorded)
    otherwise: Check = "ending" if isinstance(event, GameEnded) else "turn_order"
    return Mismatch(_CHECK_OF_FIELD.get(re.split(r"[.\[]", path)[0], otherwise), expected, found)


def _refused(game: Game, event: Event, refusal: Refused, at: int) -> Mismatch:
    why = f"{refusal.code}: {refusal.detail}"
    if isinstance(event, WordAccepted):
        return Mismatch("words", "a house word that the rules allow", f"{event.word[:20]!r} ({why})")
    is_late = game.flag_at is not None and at >= game.flag_at
    if isinstance(event, Forfeited | ChallengeLapsed | ClockCredited) or is_late:
        return Mismatch("times", "what the clock allows", f"{described(event)} at {at} ({why})")
    if refusal.code == "invalid_words":
        return Mismatch("words", f"words of the lexicon {game.setup.lexicon}", ", ".join(refusal.words))
    if refusal.code in _OUT_OF_TURN or not isinstance(event, Moved | Swapped):
        return Mismatch("turn_order", awaited(game), f"{described(event)} ({why})")
    if isinstance(event, Swapped):
        rack = game.seats[event.seat].rack
        return Mismatch("racks", f"a legal swap from the rack {rack}", f"a swap of {event.tiles!r} ({why})")
    laid = spelled_out(event.tiles)
    if refusal.code == "tiles_not_on_rack":
        return Mismatch("racks", f"tiles of the rack {game.seats[event.seat].rack}", laid)
    return Mismatch("placements", "a legal placement", f"{laid} ({why})")
