"""What a player kept while playing: the only thing that a wholly rewritten log cannot match."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from lettrine.audit.mismatch import Mismatch
from lettrine.audit.report import Check, Fault
from lettrine.formats.log import Line
from lettrine.rules.events import GameCreated, PlayerJoined


class Saved(Struct, frozen=True):
    """`head` is the hash of any line, in lower case like `commitment`. `nonces` are by seat."""

    head: str | None = None
    commitment: str | None = None
    nonces: dict[int, str] = {}

    @property
    def checks(self) -> tuple[Check, ...]:
        given: dict[Check, bool] = {
            "saved_commitment": self.commitment is not None,
            "saved_nonces": bool(self.nonces),
            "saved_head": self.head is not None,
        }
        return tuple(check for check, is_given in given.items() if is_given)

    def version_in(self, lines: Sequence[Line]) -> int | None:
        """Return the place of the line whose hash was saved."""
        return next((version for version, line in enumerate(lines, 1) if line.hash == self.head), None)

    def faults_in(self, lines: Sequence[Line]) -> Iterator[Fault]:
        """A value that the log lacks altogether is a fault of its last line."""
        missing = dict(self.nonces)
        for version, line in enumerate(lines, 1):
            match line.event:
                case GameCreated(commitment=found) if self.commitment not in (None, found):
                    yield Mismatch("saved_commitment", str(self.commitment), found).fault(version)
                case PlayerJoined(seat=seat, nonce=found) if (nonce := missing.pop(seat, found)) != found:
                    yield Mismatch("saved_nonces", _nonce(seat, nonce), _nonce(seat, found)).fault(version)
        for seat, nonce in missing.items():
            yield Mismatch("saved_nonces", _nonce(seat, nonce), f"nobody in seat {seat}").fault(len(lines))
        if self.head is not None and self.version_in(lines) is None:
            found = "no such line: this is another game, or it was rewritten"
            yield Mismatch("saved_head", f"a line with the hash {self.head}", found).fault(len(lines))


NOTHING_SAVED = Saved()


def _nonce(seat: int, nonce: str) -> str:
    return f"the nonce {nonce!r} in seat {seat}"
