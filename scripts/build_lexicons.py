"""Rebuild the shipped word lists, on Debian 12: `python -m scripts.build_lexicons`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from lettrine.lexicons.builtin import FOLDER, INDEX, shipped_file
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.wordlist import WordList, is_playable
from lettrine.rules.letters import plain
from lettrine.rules.tiles import Language
from scripts.lexicons import english, french, sources

CORRECTIONS = Path(__file__).with_name("lexicons")


def corrected(language: Language, found: Iterable[str]) -> WordList:
    """Return the playable words among `found`, with the language's `+` and `-` lines applied."""
    words = set(filter(is_playable, map(plain, found)))
    path = CORRECTIONS / f"corrections-{language}.txt"
    for line in path.read_text(encoding="utf-8").splitlines():
        match line.partition("#")[0].split():
            case ["+", *added] if words.isdisjoint(added):
                words.update(added)
            case ["-", *removed] if words.issuperset(removed):
                words.difference_update(removed)
            case [_, *_]:
                sys.exit(f"{path.name}: a word on this line needs no correction: {line}")
    return WordList.of(words)


def build(downloads: Path) -> None:
    """Write the lists, their index and their sources' notices into the package."""
    scowl = sources.debian_package("scowl", downloads)
    hunspell = sources.debian_package("hunspell-fr-comprehensive", downloads)
    lists: dict[Language, WordList] = {
        "en": corrected("en", english.words(sources.yawl_module(downloads), scowl / "dict/scowl")),
        "fr": corrected("fr", french.words(hunspell / "hunspell")),
    }
    common = map(plain, english.common_words(scowl / "dict/scowl"))
    common_words = WordList.of(word for word in common if word in lists["en"])
    for name, words in [*lists.items(), ("en-common", common_words)]:
        shipped_file(name).write_bytes(words.compressed())
        print(f"{name}: {len(words):,} words, {words.sha256}")
    index = [LexiconInfo(name, name, words.sha256, len(words)) for name, words in lists.items()]
    INDEX.write_bytes(msgspec.json.format(msgspec.json.encode(index)) + b"\n")
    (FOLDER / "LICENSE-SCOWL.txt").write_bytes((scowl / "doc/scowl/copyright").read_bytes())


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        build(Path(folder))
