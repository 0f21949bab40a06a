"""What a player kept while playing: the only thing that a wholly rewritten log cannot match."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from lettrine.audit.mismatch import Mismatch
from lettrine.audit.report import Check, Fault
from lettrine.formats.chain import AnyEvent, ChainedLine
from lettrine.rules.duplicate.events import RoomCreated, RoomStarted
from lettrine.rules.events import GameCreated, PlayerJoined


class Saved(Struct, frozen=True):
    """`head` is the hash of any line, in lower case like `commitment`. `nonces` are by seat.

    In a room, a seat is a place in the order of joining. Few know theirs, so `room_nonces` are looked
    for among those of all who joined before the start. A room that never started has drawn nothing,
    and names none.
    """

    head: str | None = None
    commitment: str | None = None
    nonces: dict[int, str] = {}
    room_nonces: tuple[str, ...] = ()

    @property
    def checks(self) -> tuple[Check, ...]:
        given: dict[Check, bool] = {
            "saved_commitment": self.commitment is not None,
            "saved_nonces": bool(self.nonces or self.room_nonces),
            "saved_head": self.head is not None,
        }
        return tuple(check for check, is_given in given.items() if is_given)

    def version_in(self, lines: Sequence[ChainedLine[AnyEvent]]) -> int | None:
        """Return the place of the line whose hash was saved."""
        return next((version for version, line in enumerate(lines, 1) if line.hash == self.head), None)

    def faults_in(self, lines: Sequence[ChainedLine[AnyEvent]]) -> Iterator[Fault]:
        """A value that the log lacks altogether is a fault of its last line."""
        missing, unseen = dict(self.nonces), set[str]()
        is_room = isinstance(lines[0].event, RoomCreated)
        for version, line in enumerate(lines, 1):
            match line.event:
                case GameCreated(commitment=found) | RoomCreated(commitment=found):
                    if self.commitment not in (None, found):
                        yield Mismatch("saved_commitment", str(self.commitment), found).fault(version)
                case PlayerJoined(seat=seat, nonce=found) if (nonce := missing.pop(seat, found)) != found:
                    yield Mismatch("saved_nonces", _nonce(seat, nonce), _nonce(seat, found)).fault(version)
                case RoomStarted(players=players):
                    unseen = set(self.room_nonces) - {each.nonce for each in players}
                    matched = {seat for seat, each in enumerate(players) if missing.get(seat) == each.nonce}
                    missing = {seat: nonce for seat, nonce in missing.items() if seat not in matched}
        for nonce in sorted(unseen):
            expected = f"the nonce {nonce!r} from a player who joined before the start"
            yield Mismatch("saved_nonces", expected, "no such player").fault(len(lines))
        for seat, nonce in missing.items():
            yield Mismatch(
                "saved_nonces", _nonce(seat, nonce), f"nobody in seat {seat}" + " with it" * is_room
            ).fault(len(lines))
        if self.head is not None and self.version_in(lines) is None:
            found = "no such line: this is another game, or it was rewritten"
            yield Mismatch("saved_head", f"a line with the hash {self.head}", found).fault(len(lines))


NOTHING_SAVED = Saved()


def _nonce(seat: int, nonce: str) -> str:
    return f"the nonce {nonce!r} in seat {seat}"
