"""Following a room's events: each must come in its stage, at a time that the clock allows."""

from collections.abc import Container, Sequence

from lettrine.audit.mismatch import Mismatch, type_of
from lettrine.audit.room_dealing import Dealer
from lettrine.audit.room_judging import check_closed
from lettrine.rules.duplicate import events
from lettrine.rules.duplicate.dealing import is_out
from lettrine.rules.duplicate.decide import MAX_PAUSES
from lettrine.rules.duplicate.evolve import begin, evolve
from lettrine.rules.duplicate.room import IDLE_MS, Stage

_NEXT: dict[Stage, tuple[type[events.RoomEvent], ...]] = {
    "waiting": (events.StartCalled,),
    "starting": (events.RoomStarted,),
    "between": (events.RoundOpened,),
    "open": (events.AnswersStopped, events.PaperAwaited),
    "collecting": (events.AnswersStopped,),
    "closing": (events.RoundClosed,),
    "over": (),
}
_IN_ANY_STAGE = (events.RoomPaused, events.RoomResumed, events.TimeCredited, events.RoomEnded)
_OF_A_ROUND = (events.RoundOpened, events.PaperAwaited, events.AnswersStopped, events.RoundClosed)


class RoomReferee:
    """`at` is the time of `setup`. `words` is None if the list is missing."""

    def __init__(
        self, setup: events.RoomCreated, at: int, words: Container[str] | None, dealer: Dealer
    ) -> None:
        self.room = begin(setup, at)
        self._last_at = at
        self._words = words
        self._dealer = dealer
        self._has_paper_player = False
        self._awaited_paper = False
        self._all_answered = False

    @property
    def awaited(self) -> str:
        """Say what comes next in a room that is not over."""
        if self.room.stage == "between" and is_out(self.room):
            return "room_ended, for the reason out"
        return " or ".join(str(kind.__struct_config__.tag) for kind in _NEXT[self.room.stage])

    def follow(self, event: events.RoomEvent, at: int) -> None:
        """Go on to the room after `event`, or raise Mismatch if the rules do not allow it."""
        room = self.room
        self._check_order(event)
        match event:
            case events.RoomStarted():
                self._admit(event.players)
            case events.RoundOpened():
                _check_due(event, room.opens_at, at)
                self._dealer.check_opened(room, event)
            case events.PaperAwaited():
                _check_due(event, room.closes_at, at)
                self._awaited_paper = True
            case events.AnswersStopped():
                if event.reason == "time":
                    _check_due(event, room.closes_at, at)
                    if self._has_paper_player:
                        raise Mismatch("turn_order", "paper_awaited, for a player on paper", type_of(event))
                self._all_answered = event.reason == "answered"
            case events.RoundClosed():
                self._admit(event.late)
                check_closed(room, event, self._words)
                self._check_reasons(event)
            case events.RoomPaused() | events.RoomResumed():
                self._check_pause(event)
            case events.TimeCredited():
                self._check_credit(event.credited_ms, at)
            case events.RoomEnded():
                self._dealer.check_seed()
                self._check_ending(event, at)
        self.room, self._last_at = evolve(room, event, at), at

    def _check_order(self, event: events.RoomEvent) -> None:
        room = self.room
        if room.stage == "over":
            raise Mismatch("ending", "nothing after the room's last event", type_of(event))
        if not isinstance(event, _NEXT[room.stage] + _IN_ANY_STAGE):
            raise Mismatch("turn_order", self.awaited, type_of(event))
        if isinstance(event, events.RoundOpened) and is_out(room):
            raise Mismatch("ending", self.awaited, type_of(event))
        if isinstance(event, _OF_A_ROUND) and event.round != room.position.round:
            raise Mismatch("turn_order", f"round {room.position.round}", f"round {event.round}")

    def _admit(self, entrants: Sequence[events.Entrant]) -> None:
        players, most = set(self.room.totals), self.room.most_players
        for entrant in entrants:
            if entrant.player in players:
                raise Mismatch("turn_order", "each player named once", f"{entrant.player!r} again")
            players.add(entrant.player)
            self._has_paper_player |= entrant.paper
        if not 0 < len(players) <= most:
            raise Mismatch("turn_order", f"at least one player, and at most {most}", str(len(players)))

    def _check_reasons(self, closed: events.RoundClosed) -> None:
        """Only the close shows whether the round was right to stop as it did."""
        if self._awaited_paper and not self._has_paper_player:
            raise Mismatch("turn_order", "a player on paper, since the round waited for one", "none")
        if self._all_answered:
            # A late player may have joined as the round stopped.
            answered = {player for answer in closed.answers for player in answer.players}
            if silent := [player for player in self.room.totals if player not in answered]:
                expected = "an answer from everybody, since that stopped the round"
                raise Mismatch("turn_order", expected, f"none from {silent[0]!r}")

    def _check_pause(self, event: events.RoomPaused | events.RoomResumed) -> None:
        room, pauses = self.room, isinstance(event, events.RoomPaused)
        if room.stage == "waiting":
            raise Mismatch("turn_order", self.awaited, type_of(event))
        if pauses == (room.paused_at is not None):
            raise Mismatch("turn_order", "room_paused and room_resumed in turn", type_of(event))
        if pauses and room.pauses >= MAX_PAUSES:
            raise Mismatch("turn_order", f"at most {MAX_PAUSES} pauses", "one more")

    def _check_credit(self, credited_ms: int, at: int) -> None:
        if not self.room.is_clock_running:
            raise Mismatch("times", "time given back only while a clock runs", "time_credited")
        if not 0 < credited_ms <= at - self._last_at:
            expected = f"a credit above 0, and within the {at - self._last_at} ms since the last event"
            raise Mismatch("times", expected, f"credited_ms {credited_ms}")

    def _check_ending(self, event: events.RoomEnded, at: int) -> None:
        room, found = self.room, f"room_ended, for the reason {event.reason}"
        match event.reason:
            case "idle":
                _check_due(event, self._last_at + IDLE_MS, at)
            case "day_over":
                _check_due(event, room.day_ends_at, at)
            case "out":
                if room.stage != "between" or not is_out(room):
                    raise Mismatch("ending", self.awaited, found)
            case "no_move":
                if room.stage != "between" or is_out(room) or room.setup.sheet:
                    raise Mismatch("ending", self.awaited, found)
                self._dealer.check_no_move(room)


def _check_due(event: events.RoomEvent, due_at: int | None, at: int) -> None:
    if due_at is None:
        raise Mismatch(
            "times", f"no {type_of(event)} of this kind, since no clock runs for it", f"one at {at}"
        )
    if at < due_at:
        raise Mismatch("times", f"{type_of(event)} at {due_at} or later", f"at {at}")
