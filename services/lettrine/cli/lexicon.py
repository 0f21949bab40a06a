"""`lettrine lexicon`: list, export and add word lists. None of them needs a running server."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import DataOption, data_dir, fail, write_out
from lettrine.rules.tiles import Language

if TYPE_CHECKING:
    from lettrine.lexicons.store import LexiconStore

app = typer.Typer(help="List, export and add word lists.", no_args_is_help=True)

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The lexicon's name, as games ask for it.")]


@app.command("list")
def list_(data: DataOption = None) -> None:
    """Show the lexicons that new games can use."""
    with _store(data) as store:
        lexicons = store.list()
    rows = [("name", "language", "words", "sha256")]
    rows += [(info.name, info.language, str(info.words), info.sha256) for info in lexicons]
    width = max(len(row[0]) for row in rows)
    for name, language, words, sha256 in rows:
        print(f"{name:{width}}  {language:8}  {words:>7}  {sha256}")


@app.command()
def export(name: NameArgument, data: DataOption = None) -> None:
    """Print a lexicon, one word a line. NAME may also be the SHA-256 that a game's log holds."""
    with _store(data) as store:
        info = store.find(name)
        if info is None and len(name) != 64:
            fail(f"No lexicon is named {name!r}. There are: {', '.join(i.name for i in store.list())}.")
        try:
            words = store.words(info.sha256 if info else name)
        except LookupError as error:
            fail(str(error))
    write_out(words.content())


@app.command()
def add(
    name: NameArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One word a line, as text, CSV or gzip.")],
    language: Annotated[Language, typer.Option(case_sensitive=False, help="Whose tiles its games use.")],
    data: DataOption = None,
) -> None:
    """Add a word list, or replace one for new games. A running server sees it at once."""
    from lettrine.lexicons.reader import UnreadableList, read_words
    from lettrine.lexicons.reader.report import counted
    from lettrine.lexicons.store import check_name

    try:
        check_name(name)
        reading = read_words(file)
    except (ValueError, UnreadableList) as error:
        fail(str(error))
    with _store(data) as store:
        before = store.find(name)
        info = store.add(name, language, reading.words)
    lines = [f"Added {name} ({language}): {counted(info.words, 'word')}, SHA-256 {info.sha256}."]
    if before and before.sha256 != info.sha256:
        lines.append(f"It replaces a list of {counted(before.words, 'word')}, which earlier games keep.")
    report = "\n".join([*lines, *reading.report(), ""])
    write_out(report.encode(sys.stdout.encoding, "backslashreplace"))


@contextmanager
def _store(data: Path | None) -> Iterator["LexiconStore"]:
    from lettrine.lexicons.store import LexiconStore

    folder = data_dir(data)
    try:
        if folder.exists() and not folder.is_dir():
            fail(f"{folder} is a file, not a data folder.")
        yield LexiconStore(folder)
    except OSError as error:
        fail(f"The data folder {folder} cannot be used: {error.strerror}.")
