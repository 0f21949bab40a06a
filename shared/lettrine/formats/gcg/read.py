"""From a GCG file to its score sheet."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from lettrine.formats.gcg import remarks
from lettrine.formats.gcg.actions import read_action, read_rack
from lettrine.formats.gcg.header import Header, read_header
from lettrine.formats.gcg.lines import EventLine, Pragma, read_lines
from lettrine.formats.gcg.racks import racks_throughout
from lettrine.formats.gcg.scorer import Scorer
from lettrine.formats.sheet import TURN_KINDS, Entry, Position, Sheet
from lettrine.formats.unreadable import MAX_TURNS, Unreadable
from lettrine.rules import ending
from lettrine.rules.board import PREMIUMS
from lettrine.rules.events import EndReason, Result
from lettrine.rules.tiles import TILE_SETS

MAX_ADJUSTMENTS = 1000
"""Events that are no turn."""

_RACK = re.compile(r"rack([1-4])")


def read_gcg(data: bytes) -> Sheet:
    """Return the game as recorded, wrong scores and non-words included. Raise Unreadable."""
    lines = list(read_lines(data))
    header = read_header(lines)
    scorer = Scorer(header)
    notes: defaultdict[int, list[str]] = defaultdict(list)
    racks: dict[tuple[int, int], str] = {}
    for line in lines:
        done = len(scorer.entries)
        if isinstance(line, EventLine):
            scorer.add(line.number, line.label, read_action(line, header.language))
            _check_length(scorer.entries)
        elif line.name == "note":
            leaving = remarks.read_leaving(line.text) if header.ours else None
            if not (leaving and scorer.leave(line.number, *leaving)):
                notes[done].append(line.text)
        elif stated := _stated_rack(line, header, scorer):
            racks[done, stated[0]] = stated[1]

    result = _result(scorer)
    opening, *positions = _positions(scorer, racks, result)
    sheet = Sheet(
        source="gcg",
        id=header.id,
        title=header.title,
        description="\n".join([header.description, *notes[0]]).strip(),
        language=header.language,
        tiles=TILE_SETS[header.language],
        premiums=PREMIUMS,
        seven_tile_bonus=header.setup.bonus,
        lexicon=header.lexicon,
        lexicon_sha256=header.setup.sha256,
        players=header.players,
        opening=opening,
        entries=tuple(
            replace(entry, note="\n".join(notes[count]).strip(), after=position)
            for count, (entry, position) in enumerate(zip(scorer.entries, positions, strict=True), 1)
        ),
        status="finished" if result else "playing",
        result=result,
    )
    return _unstarted(sheet, header.setup)


def _check_length(entries: Sequence[Entry]) -> None:
    last = entries[-1]
    if last.turn > MAX_TURNS or len(entries) - last.turn > MAX_ADJUSTMENTS:
        limit = f"{MAX_TURNS:,} turns and {MAX_ADJUSTMENTS:,} other events"
        raise Unreadable(f"the game is too long: the limit is {limit}", last.line)


def _stated_rack(pragma: Pragma, header: Header, scorer: Scorer) -> tuple[int, str] | None:
    """Return the seat and the rack of a `#rackN`, or of an `#incomplete`, which is the next player's."""
    found = _RACK.fullmatch(pragma.name)
    if found and int(found[1]) <= len(header.players):
        seat = header.seat_of_player(int(found[1]))
    elif pragma.name == "incomplete":
        seat = scorer.in_turn_order()[0]
    else:
        return None
    try:
        rack = read_rack(pragma.text, header.language)
    except ValueError as error:
        if found:
            raise Unreadable(str(error), pragma.number) from None
        return None
    return (seat, rack) if rack else None


def _result(scorer: Scorer) -> Result | None:
    """A game is over if one player is left, or if racks are counted after its last turn."""
    if not scorer.entries:
        return None
    last = scorer.entries[-1]
    kinds = [entry.kind for entry in scorer.entries if entry.turn == last.turn]
    reason: EndReason
    if len(scorer.leavers) + 1 == len(last.after.scores):
        reason = next(
            remarks.END_REASONS[e.kind] for e in scorer.entries[::-1] if e.kind in remarks.END_REASONS
        )
    elif "rack_gain" in kinds:
        reason = "out"
    elif "rack_loss" in kinds:
        reason = "stalemate"
    else:
        return None
    return ending.result(reason, last.after.scores, scorer.leavers)


def _positions(
    scorer: Scorer, stated: Mapping[tuple[int, int], str], result: Result | None
) -> Sequence[Position]:
    """Return the opening, then the position after each entry, with the racks and the seat to move."""
    positions = [scorer.opening, *[entry.after for entry in scorer.entries]]
    racks = racks_throughout(scorer.entries, stated, len(scorer.opening.scores))
    to_move = None if result else scorer.in_turn_order()[0]
    for count in range(len(scorer.entries), -1, -1):
        positions[count] = replace(positions[count], racks=racks[count], to_move=to_move)
        if count and scorer.entries[count - 1].kind in TURN_KINDS:
            to_move = scorer.entries[count - 1].seat
    return positions


def _unstarted(sheet: Sheet, setup: remarks.Setup) -> Sheet:
    """Give a game of ours that never started its status, and take away its empty seats."""
    if setup.seated is None or sheet.entries:
        return sheet
    players = sheet.players[: setup.seated]
    opening = Position(sheet.opening.board, (None,) * len(players), (0,) * len(players), None)
    return replace(sheet, players=players, opening=opening, status="aborted" if setup.aborted else "waiting")
