"""The bag's answers, from the seed that the last event reveals."""

from collections.abc import Iterable

from lettrine.audit.mismatch import Mismatch
from lettrine.audit.setup import HEX_256
from lettrine.rules.bag import Dealt, commitment
from lettrine.rules.events import Event, GameAborted, GameCreated, GameEnded, GameStarted, Moved, Swapped
from lettrine.rules.questions import Deal, Draw, Drawn, Reveal
from lettrine.rules.tiles import RACK_SIZE, holds


def committed_seed(setup: GameCreated, events: Iterable[Event]) -> bytes | Mismatch:
    """Return the revealed seed if the game was committed to it, or else what is wrong."""
    revealed = next((event.seed for event in events if isinstance(event, GameEnded | GameAborted)), None)
    return seed_behind(setup.game, setup.commitment, revealed)


def seed_behind(game: str, committed: str, revealed: str | None) -> bytes | Mismatch:
    """`game` is the id of a game or of a room."""
    if revealed is None:
        return Mismatch("ending", "a last event, with the seed", "none: the log is cut short")
    if not HEX_256.fullmatch(revealed):
        return Mismatch("commitment", "a seed of 64 hexadecimal digits", repr(revealed))
    seed = bytes.fromhex(revealed)
    if (found := commitment(game, seed)) != committed:
        expected = f"the seed behind the commitment {committed}"
        return Mismatch("commitment", expected, f"the seed {revealed}, whose commitment is {found}")
    return seed


def as_recorded(question: Deal | Draw | Reveal, event: Event, no_seed: Mismatch) -> Dealt | Drawn:
    """Answer with the recorded tiles, if the bag could have given them.

    A log with no good seed fails at its end in any case. This only lets an earlier fault be named.
    """
    match question, event:
        case Draw() as draw, Moved(drawn=drawn) | Swapped(drawn=drawn):
            if len(drawn) != draw.wanted or not holds(draw.bag, drawn):
                raise Mismatch("draws", f"{draw.wanted} of the tiles in the bag", f"drawn {drawn!r}")
            return Drawn(drawn)
        case Deal() as deal, GameStarted(racks=racks, first=first):
            seats = len(deal.nonces)
            if list(map(len, racks)) != [RACK_SIZE] * seats or not holds(deal.bag, "".join(racks)):
                raise Mismatch("draws", f"{seats} full racks from the bag", f"racks {', '.join(racks)}")
            if first not in range(seats):
                raise Mismatch("draws", f"a first seat below {seats}", f"first {first}")
            return Dealt(racks, first)
    raise no_seed
