"""Everybody's rack at each point of a GCG file, which gives a rack only when its player acts."""

from collections.abc import Mapping, Sequence

from lettrine.formats.sheet import TURN_KINDS, Entry

Racks = tuple[str | None, ...]


def racks_throughout(
    entries: Sequence[Entry], stated: Mapping[tuple[int, int], str], seats: int
) -> list[Racks]:
    """Return the racks before each entry, then after the last.

    A rack stays as it is until its player's next turn, so the file is read backwards. `stated` holds
    the `#rack` pragmas, by the number of entries before each and its seat.
    """
    racks: list[str | None] = [None] * seats
    backwards = []
    for count in range(len(entries), -1, -1):
        racks = [stated.get((count, seat), rack) for seat, rack in enumerate(racks)]
        if not count:
            backwards.append(tuple(racks))
            break
        entry = entries[count - 1]
        _learn(racks, entry)
        backwards.append(tuple(racks))
        if entry.kind == "withdrawal":
            racks[entry.seat] = None
        elif entry.kind in TURN_KINDS and (entry.rack or entry.kind != "skip"):
            racks[entry.seat] = entry.rack
    return _carried_forward(entries, backwards[::-1])


def _learn(racks: list[str | None], entry: Entry) -> None:
    """Fill in the racks that `entry` shows to be held once it is done."""
    shown = {}
    if entry.kind == "rack_gain":
        shown = {entry.seat: entry.rack or ""} | ({1 - entry.seat: entry.letters} if len(racks) == 2 else {})
    elif entry.kind == "rack_loss":
        shown = {entry.seat: entry.letters}
    elif entry.kind not in ("move", "swap") and entry.rack:
        shown = {entry.seat: entry.rack}
    for seat, rack in shown.items():
        if racks[seat] is None:
            racks[seat] = rack


def _carried_forward(entries: Sequence[Entry], racks: list[Racks]) -> list[Racks]:
    """Keep a rack that is never shown again, for as long as nothing changes it."""
    for count, entry in enumerate(entries, 1):
        changed = entry.seat if entry.kind in ("move", "swap", "withdrawal") else None
        racks[count] = tuple(
            racks[count - 1][seat] if rack is None and seat != changed else rack
            for seat, rack in enumerate(racks[count])
        )
    return racks
