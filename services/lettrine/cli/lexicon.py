"""`lettrine lexicon`: list, search, export and add word lists. None of them needs a running server."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lettrine.cli.options import DataOption, data_dir, fail, write_out
from lettrine.errors import Refused
from lettrine.lexicons.finder.kinds import Kind, checked_letters
from lettrine.rules.tiles import Language

if TYPE_CHECKING:
    from lettrine.cli.lexicon_source import LexiconSource
    from lettrine.lexicons.info import LexiconInfo
    from lettrine.lexicons.wordlist import WordList

_FEW_WORDS = 5000

app = typer.Typer(help="List, search, export and add word lists.", no_args_is_help=True)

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
        try:
            words = store.words(name if len(name) == 64 else _named(store, name).sha256)
        except LookupError as error:
            fail(str(error))
    write_out(words.content())


@app.command()
def search(
    name: NameArgument,
    kind: Annotated[Kind, typer.Argument(case_sensitive=False, help="What to look for.")],
    letters: Annotated[
        str,
        typer.Argument(metavar="LETTERS", help="? is any letter, and * in a pattern any run. Quote them."),
    ],
    data: DataOption = None,
) -> None:
    """Print the words that a search finds, one a line."""
    from lettrine.lexicons.finder.index import WordIndex
    from lettrine.lexicons.finder.search import search as search_in
    from lettrine.lexicons.prepare import open_words

    with _store(data) as store:
        lexicon = _named(store, name)
    try:
        letters = checked_letters(kind, letters)
        store.put_in_folder(lexicon.sha256)
        index = WordIndex(open_words(data_dir(data), lexicon))
    except (Refused, LookupError, OSError) as error:
        fail(str(error))
    after: int | None = 0
    while after is not None:
        page = search_in(index, kind, letters, after)
        after = page.next if write_out("".join(f"{word}\n" for word in page.words).encode()) else None


@app.command()
def add(
    name: NameArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One word a line, as text, CSV or gzip.")],
    language: Annotated[
        Language | None,
        typer.Option(case_sensitive=False, help="Whose tiles its games use. With --extend, those of BASE."),
    ] = None,
    data: DataOption = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="N|HEADER", help="The column of FILE that holds the words. The first is 1."),
    ] = None,
    extend: Annotated[
        str | None, typer.Option(metavar="BASE", help="Start from this lexicon, and add FILE's words.")
    ] = None,
    remove: Annotated[Path | None, typer.Option(metavar="FILE", help="Leave out these words.")] = None,
) -> None:
    """Add a word list, or replace one for new games. A running server sees it at once."""
    from lettrine.lexicons.drafting import combined
    from lettrine.lexicons.reader import UnreadableList, read_words
    from lettrine.lexicons.reader.report import counted
    from lettrine.lexicons.store import check_name

    try:
        check_name(name)
        words, lines = _words_to_add(file, column, may_be_none=bool(extend and remove))
        unwanted = read_words(remove) if remove else None
    except (ValueError, UnreadableList) as error:
        fail(str(error))
    with _store(data) as store:
        if extend is not None:
            base, base_words = _base(store, extend, language)
            language, words = base.language, combined(base_words, words, ())
            lines.append(f"That is {counted(len(words) - len(base_words), 'word')} more than {base.name}.")
        if language is None:
            fail("Give --language en or --language fr, or a lexicon to start from with --extend.")
        if unwanted:
            kept = combined(words, (), unwanted.words)
            lines.append(f"Removed {len(words) - len(kept):,} of {_sample(unwanted.words)}.")
            lines += [f"In {remove}: {line}" for line in unwanted.report()]
            if not (words := kept):
                fail(f"{remove} removes every word.")
        before = store.find(name)
        info = store.add(name, language, words)
    if before and before.sha256 != info.sha256:
        lines.append(f"It replaces a list of {counted(before.words, 'word')}, which earlier games keep.")
    if info.words < _FEW_WORDS and extend is None:
        lines.append(
            f"Warning: games with {name} will allow only {counted(info.words, 'word')}. "
            f"To add to a full lexicon, run this again with --extend {language}."
        )
    added = f"Added {name} ({language}): {counted(info.words, 'word')}, SHA-256 {info.sha256}."
    write_out("\n".join([added, *lines, ""]).encode(sys.stdout.encoding, "backslashreplace"))


def _words_to_add(file: Path, column: str | None, may_be_none: bool) -> tuple["WordList", list[str]]:
    """Return them, and the lines that say what was read."""
    from lettrine.lexicons.reader.file import EmptyList
    from lettrine.lexicons.reader.words import column_named, read_words
    from lettrine.lexicons.wordlist import WordList

    try:
        reading = read_words(file, column_named(column))
    except EmptyList:
        if not may_be_none:
            raise
        return WordList.of(()), []
    return reading.words, [f"Read {_sample(reading.words)}.", *reading.report()]


def _sample(words: "WordList") -> str:
    from lettrine.lexicons.reader.report import counted, sample_of

    shown = sample_of(words)
    return (
        f"{counted(len(words), 'word')}{', such as' if len(words) > len(shown) else ':'} {', '.join(shown)}"
    )


def _named(store: "LexiconSource", name: str) -> "LexiconInfo":
    if (info := store.find(name)) is None:
        fail(f"No lexicon is named {name!r}. There are: {', '.join(i.name for i in store.list())}.")
    return info


def _base(store: "LexiconSource", name: str, language: Language | None) -> tuple["LexiconInfo", "WordList"]:
    info = _named(store, name)
    if language not in (None, info.language):
        fail(f"The language of {info.name} is {info.language}, not {language}: leave out --language.")
    try:
        return info, store.words(info.sha256)
    except LookupError as error:
        fail(str(error))


@contextmanager
def _store(data: Path | None) -> Iterator["LexiconSource"]:
    from lettrine.cli.lexicon_source import LexiconSource

    folder = data_dir(data)
    try:
        if folder.exists() and not folder.is_dir():
            fail(f"{folder} is a file, not a data folder.")
        yield LexiconSource(folder)
    except OSError as error:
        fail(f"The data folder {folder} cannot be used: {error.strerror}.")
