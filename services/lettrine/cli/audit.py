"""`lettrine audit`: check games offline, trusting nothing that they record."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from lettrine.cli.options import DataOption, data_dir, fail, write_out
from lettrine.cli.sheet_options import JokerOption, LanguageOption, VariantOption

_GRAVEST_FIRST = (1, 2, 3, 0)
_NONCE = "[A-Za-z0-9_-]"


def audit(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE|URL...",
            help="Logs, GCG files, duplicate sheets, or the addresses of finished games and rooms.",
        ),
    ],
    words: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A word list: for a GCG file, or a log whose list is not here."),
    ] = None,
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="A hash that you saved, during the game or after it.")
    ] = None,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that you saved before joining.")
    ] = None,
    nonce: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SEAT=TEXT",
            help="A nonce that you sent. Seats count from 0. For a duplicate room, TEXT alone. Repeatable.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line a game.")] = False,
    data: DataOption = None,
    language: LanguageOption = "fr",
    variant: VariantOption = None,
    joker: JokerOption = None,
) -> None:
    """Check that games were dealt, played and scored by the rules.

    Exit status: 0 fine; 1 a game does not verify; 2 unreadable input; 3 a log's word list is missing.
    """
    from lettrine.audit.saved import Saved
    from lettrine.cli import audit_output
    from lettrine.cli.audit_source import audit_source
    from lettrine.cli.audit_words import WordLists
    from lettrine.cli.duplicate_sheet import SheetFlags

    saved = Saved(_digest("--head", head), _digest("--commitment", commitment), *_nonces(nonce or []))
    lists, flags = WordLists(words, data_dir(data)), SheetFlags(language, variant, joker)
    outcomes = [audit_source(source, lists, saved, flags) for source in _with_progress(sources)]
    if as_json:
        _show(map(audit_output.as_json, outcomes))
    elif len(outcomes) > 1:
        _show(audit_output.summary(outcomes))
    elif outcomes[0].report:
        _show(audit_output.in_full(outcomes[0], outcomes[0].report))
    else:
        fail(f"{outcomes[0].source}: {outcomes[0].error}")
    raise typer.Exit(min((outcome.status for outcome in outcomes), key=_GRAVEST_FIRST.index))


def _digest(option: str, text: str | None) -> str | None:
    if text is None:
        return None
    if not re.fullmatch(r"[0-9a-f]{64}", digest := text.strip().lower()):
        fail(f"{option} takes 64 hexadecimal digits, not {text!r}.")
    return digest


def _nonces(options: list[str]) -> tuple[dict[int, str], tuple[str, ...]]:
    """Return those that name a seat, and those that do not."""
    nonces: dict[int, str] = {}
    unseated = []
    for option in map(str.strip, options):
        if re.fullmatch(f"{_NONCE}{{1,64}}", option):
            unseated.append(option)
            continue
        found = re.fullmatch(f"([0-3])=({_NONCE}{{0,64}})", option)
        if not found:
            fail(f"--nonce takes a seat from 0 to 3 and its nonce, such as 0=k3Yx, not {option!r}.")
        if nonces.setdefault(int(found[1]), found[2]) != found[2]:
            fail(f"--nonce gives seat {found[1]} two nonces.")
    return nonces, tuple(unseated)


def _with_progress(sources: list[str]) -> Iterable[str]:
    if len(sources) == 1 or not sys.stderr.isatty():
        return sources
    from rich.console import Console
    from rich.progress import track

    return track(sources, "Auditing", console=Console(stderr=True), transient=True)


def _show(lines: Iterable[str]) -> None:
    write_out("\n".join([*lines, ""]).encode(sys.stdout.encoding, "backslashreplace"))
