"""`lettrine replay`: the board and the score sheet of a recorded game, at any turn. Offline."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import fail, write_out
from lettrine.cli.sheet_options import JokerOption, LanguageOption, VariantOption

if TYPE_CHECKING:
    from lettrine.cli.duplicate_sheet import SheetFlags
    from lettrine.cli.replay_duplicate import Duplicate
    from lettrine.formats.sheet import Sheet


def replay(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A game's log or a room's, a GCG file, or a duplicate sheet."),
    ],
    turn: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Stop after N turns or rounds; 0 is the empty board. By default, the last."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the position and the sheet as JSON.")
    ] = False,
    language: LanguageOption = "fr",
    variant: VariantOption = None,
    joker: JokerOption = None,
) -> None:
    """Draw a game's board and score sheet, as recorded. Nothing is verified: audit does that."""
    from lettrine.cli.duplicate_sheet import SheetFlags
    from lettrine.formats.unreadable import Unreadable, read_file

    try:
        record = _read(read_file(file), SheetFlags(language, variant, joker))
    except Unreadable as error:
        fail(f"{file}: {error}")
    if turn is None:
        turn = record.turns
    elif not 0 <= turn <= record.turns:
        fail(f"{file} has no turn {turn}: --turn goes from 0 to {record.turns}.")
    write_out(_shown(record, turn, as_json).encode(sys.stdout.encoding, "replace"))


def _read(data: bytes, flags: "SheetFlags") -> "Sheet | Duplicate":
    from lettrine.cli.duplicate_sheet import is_duplicate_sheet, read_duplicate_sheet
    from lettrine.cli.replay_duplicate import of_room_log, of_sheet
    from lettrine.formats.log_file import looks_like_log, looks_like_room_log, read_room_log
    from lettrine.formats.record import read_record

    if looks_like_log(data):
        return of_room_log(read_room_log(data)) if looks_like_room_log(data) else read_record(data)
    return of_sheet(read_duplicate_sheet(data, flags)) if is_duplicate_sheet(data) else read_record(data)


def _shown(record: "Sheet | Duplicate", turn: int, as_json: bool) -> str:
    from lettrine.cli.replay_duplicate import Duplicate, duplicate_json

    if as_json:
        return duplicate_json(record, turn) if isinstance(record, Duplicate) else _json(record, turn)
    from lettrine.cli.replay_drawing import draw
    from lettrine.cli.replay_duplicate_drawing import draw_duplicate

    return draw_duplicate(record, turn) if isinstance(record, Duplicate) else draw(record, turn)


def _json(sheet: "Sheet", turn: int) -> str:
    """Return ASCII only, so that no name can drive a terminal."""
    import json

    from msgspec import to_builtins

    position, last = sheet.position(turn), turn == sheet.turns
    shown = {
        "board": position.board,
        "players": [
            {**to_builtins(player), "score": score, "rack": rack}
            for player, score, rack in zip(sheet.players, position.scores, position.racks, strict=True)
        ],
        "turn": turn,
        "turns": sheet.turns,
        "to_move": position.to_move,
        "bag": position.bag,
        "status": sheet.status if last else "playing",
        "result": to_builtins(sheet.result) if last else None,
        "language": sheet.language,
        "lexicon": sheet.lexicon,
        "warnings": sheet.warnings,
        "entries": [
            {name: value for name, value in to_builtins(entry).items() if name != "after"}
            for entry in sheet.entries_until(turn)
        ],
    }
    return json.dumps(shown) + "\n"
