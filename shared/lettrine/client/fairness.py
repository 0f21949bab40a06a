"""What a player must remember to prove a game or a room fair."""

import secrets
from collections.abc import Callable
from pathlib import Path

from lettrine.audit.log import audit_log_file
from lettrine.audit.report import Report
from lettrine.audit.room import audit_room_log_file
from lettrine.audit.saved import Saved
from lettrine.client.errors import Unfair
from lettrine.formats.log_file import read_log, read_room_log
from lettrine.formats.unreadable import Unreadable
from lettrine.lexicons.builtin import was_shipped
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.room_views import RoomView
from lettrine.messages.views import View
from lettrine.rules.duplicate.events import RoundOpened
from lettrine.rules.events import GameCreated
from lettrine.rules.evolve import begin, evolve


class Witness:
    def __init__(self, commitment: str) -> None:
        self.nonce = secrets.token_urlsafe(24)
        self._commitment = commitment
        self._nonces: dict[int, str] = {}
        self._head: str | None = None
        self._racks: dict[int, tuple[int, str | None]] = {}

    def joined(self, seat: int | None) -> None:
        self._nonces = {} if seat is None else {seat: self.nonce}

    def saw(self, view: View) -> View:
        self._head = view.hash
        if view.seat is not None:
            self._racks[view.version] = view.seat, view.rack
        return view

    def verify(self, log: bytes) -> bool:
        saved = Saved(self._head, self._commitment, self._nonces)
        report = _faultless(lambda: audit_log_file(log, _built_in, saved))
        first, *lines = read_log(log).lines
        assert isinstance(first.event, GameCreated)
        game = begin(first.event)
        for line in lines:
            game = evolve(game, line.event)
            if (shown := self._racks.get(line.link.version)) and game.seats[shown[0]].rack != shown[1]:
                raise Unfair(f"Event {line.link.version}: the log does not hold the rack {shown[1]}")
        return report.verdict == "verified" and not report.seeded


class RoomWitness:
    def __init__(self, commitment: str) -> None:
        self.nonce = secrets.token_urlsafe(24)
        self._commitment = commitment
        self._nonces: tuple[str, ...] = ()
        self._head: str | None = None
        self._racks: dict[int, str] = {}

    def joined(self, view: RoomView) -> None:
        self._nonces = (self.nonce,) if view.status == "waiting" else ()

    def saw(self, view: RoomView) -> RoomView:
        self._head = view.hash
        if view.rack is not None:
            self._racks[view.round] = view.rack
        return view

    def verify(self, log: bytes) -> bool:
        saved = Saved(self._head, self._commitment, room_nonces=self._nonces)
        report = _faultless(lambda: audit_room_log_file(log, _built_in, None, saved))
        events = [line.event for line in read_room_log(log).lines]
        racks = {each.round: "".join(sorted(each.rack)) for each in events if isinstance(each, RoundOpened)}
        for number, shown in self._racks.items():
            if racks.get(number) != shown:
                raise Unfair(f"Round {number}: the log does not hold the rack {shown}")
        return {"draws", "words"} <= set(report.checked) and not report.seeded


def _faultless(audit: Callable[[], Report]) -> Report:
    try:
        report = audit()
    except Unreadable as error:
        raise Unfair(f"The log cannot be read: {error}") from None
    if fault := report.fault:
        raise Unfair(f"Event {fault.version}, {fault.check}: expected {fault.expected}, found {fault.found}")
    return report


def _built_in(sha256: str) -> WordList | None:
    # A store reads the shipped lists from the package, whatever its folder.
    return LexiconStore(Path()).words(sha256) if was_shipped(sha256) else None
