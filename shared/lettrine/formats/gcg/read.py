"""From a GCG file to its score sheet."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.formats.gcg import remarks
from lettrine.formats.gcg.actions import Action, read_action, read_rack
from lettrine.formats.gcg.header import Header, read_header
from lettrine.formats.gcg.lines import EventLine, Pragma, quoted, read_lines
from lettrine.formats.gcg.racks import racks_throughout
from lettrine.formats.gcg.scorer import Scorer
from lettrine.formats.gcg.write import margin_line
from lettrine.formats.sheet import TURN_KINDS, Entry, Position, Sheet
from lettrine.formats.unreadable import MAX_TURNS, Unreadable
from lettrine.rules import ending
from lettrine.rules.board import EMPTY_BOARD, PREMIUMS
from lettrine.rules.events import EndReason, Result
from lettrine.rules.placement import words_made
from lettrine.rules.score import rack_value, score_move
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
    totals: list[bool] = []
    for line in _with_true_count(lines, header) if header.ours else lines:
        done = len(scorer.entries)
        if isinstance(line, EventLine):
            scorer.add(line.number, line.label, action := read_action(line, header.language))
            if action.total is None and totals[:1] == [True] and action.kind in ("move", "skip"):
                raise Unreadable(
                    "this event has no total, unlike the first: it may be cut short", line.number
                )
            if action.total is None and not totals:
                scorer.warnings.append(f"Line {line.number} has no total, so the scores are added up.")
            totals.append(action.total is not None)
            _check_length(scorer.entries)
        elif line.name == "note":
            leaving = remarks.read_leaving(line.text) if header.ours else None
            if not (leaving and scorer.leave(line.number, *leaving)):
                notes[done].append(line.text)
        elif stated := _stated_rack(line, header, scorer):
            racks[done, stated[0]] = stated[1]
    if header.tiles_assumed:
        _check_values(header.lexicon or "", scorer.entries)
    _deduct_other_racks(scorer, header, racks)
    return sheet_of_scorer(header, scorer, racks, notes)


def sheet_of_scorer(
    header: Header, scorer: Scorer, racks: Mapping[tuple[int, int], str], notes: defaultdict[int, list[str]]
) -> Sheet:
    """`notes` and `racks` are by the number of entries before each, and a rack also by its seat."""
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
        challenge=header.setup.challenge,
        lexicon=header.lexicon,
        lexicon_sha256=header.setup.sha256,
        house_words=header.setup.house_words,
        players=header.players,
        opening=opening,
        entries=tuple(
            replace(entry, note="\n".join(notes[count]).strip(), after=position)
            for count, (entry, position) in enumerate(zip(scorer.entries, positions, strict=True), 1)
        ),
        status="finished" if result else "playing",
        result=result,
        warnings=tuple(scorer.warnings),
    )
    return _with_stated_status(sheet, header.setup)


def _with_true_count(lines: list[Pragma | EventLine], header: Header) -> list[Pragma | EventLine]:
    """Put the events of our last note in place of the line before it, if they give it the same margin."""
    match lines[-2:]:
        case [EventLine() as line, Pragma(name="note", text=note)]:
            events = [EventLine(line.number, *event) for event in remarks.read_count(note)]
            counted = [(event.label, read_action(event, header.language)) for event in events]
            if events and margin_line(counted) == f">{line.label}: {line.text}":
                return [*lines[:-2], *events]
    return lines


def _check_values(lexicon: str, entries: Sequence[Entry]) -> None:
    """Where only an unknown lexicon names the tiles, the first move shows whether they are ours."""
    first = next((entry for entry in entries if entry.play), None)
    if (
        first
        and first.play
        and not any(each.kind == "withdrawal" and each.turn == first.turn for each in entries)
    ):
        with suppress(Refused):
            made = words_made(EMPTY_BOARD, first.play.tiles)
            scores = [score_move(made, TILE_SETS["en"].values, PREMIUMS, bonus).total for bonus in (0, 50)]
            if first.score not in scores:
                raise Unreadable(
                    f"{quoted(lexicon)} seems to have another tile set, since this move scores {scores[1]} "
                    "in English: if it has not, add #tile-distribution english, or french",
                    first.line,
                )


def _deduct_other_racks(scorer: Scorer, header: Header, stated: Mapping[tuple[int, int], str]) -> None:
    """Quackle writes one rack's loss after a stalemate. Add the others, if they change the winner."""
    counted = [entry for entry in scorer.entries if entry.kind in ("rack_gain", "rack_loss")]
    if [entry.kind for entry in counted] != ["rack_loss"] or scorer.leavers:
        return
    (loss,), scores = counted, scorer.entries[-1].after.scores
    racks = [rack or "" for rack in racks_throughout(scorer.entries, stated, len(scores))[-1]]
    racks[loss.seat] = ""
    values = [rack_value(rack, TILE_SETS[header.language].values) for rack in racks]
    deducted = [score - value for score, value in zip(scores, values, strict=True)]
    if ending.result("stalemate", deducted, ()).winners != ending.result("stalemate", scores, ()).winners:
        for player, rack, value, total in zip(header.players, racks, values, deducted, strict=True):
            if rack:
                action = Action("rack_loss", rack, -value, total, letters=rack)
                scorer.add(loss.line, player.nickname or player.name, action)
        scorer.warnings.append(f"Line {loss.line} deducts only one rack. The others are deducted too.")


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


def _with_stated_status(sheet: Sheet, setup: remarks.Setup) -> Sheet:
    """Give a game of ours that is waiting or was called off its status, and take away its empty seats."""
    if setup.seated is None or sheet.entries:
        return replace(sheet, status="aborted") if setup.aborted and not sheet.result else sheet
    players = sheet.players[: setup.seated]
    opening = Position(sheet.opening.board, (None,) * len(players), (0,) * len(players), None)
    return replace(sheet, players=players, opening=opening, status="aborted" if setup.aborted else "waiting")
