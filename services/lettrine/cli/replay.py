"""`lettrine replay`: the board and the score sheet of a recorded game, at any turn. Offline."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import fail, write_out

if TYPE_CHECKING:
    from lettrine.formats.sheet import Sheet


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's log, or a GCG file.")],
    turn: Annotated[
        int | None,
        typer.Option(metavar="N", help="Stop after N turns; 0 is the empty board. By default, the last."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the position and the sheet as JSON.")
    ] = False,
) -> None:
    """Draw a game's board and score sheet, as recorded. Nothing is verified: audit does that."""
    from lettrine.formats.record import read_record
    from lettrine.formats.unreadable import Unreadable, read_file

    try:
        sheet = read_record(read_file(file))
    except Unreadable as error:
        fail(f"{file}: {error}")
    if turn is None:
        turn = sheet.turns
    elif not 0 <= turn <= sheet.turns:
        fail(f"{file} has no turn {turn}: --turn goes from 0 to {sheet.turns}.")
    if as_json:
        text = _json(sheet, turn)
    else:
        from lettrine.cli.replay_drawing import draw

        text = draw(sheet, turn)
    write_out(text.encode(sys.stdout.encoding, "replace"))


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
