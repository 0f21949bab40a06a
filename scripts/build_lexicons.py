"""Rebuild the shipped word lists, on Debian 12: `python -m scripts.build_lexicons`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from lettrine.lexicons.builtin import (
    EARLIER,
    FOLDER,
    INDEX,
    difference,
    earlier,
    earlier_file,
    shipped,
    shipped_file,
)
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList, is_playable
from lettrine.rules.letters import plain
from lettrine.rules.tiles import Language
from scripts.lexicons import english, french, labels, sources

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


def joined(words: WordList, labelled: Iterable[str]) -> WordList:
    """Return `words` with the playable forms of the labelled headwords."""
    return WordList.of([*words, *filter(is_playable, map(plain, labelled))])


def keep_earlier(name: str, words: WordList, downloads: Path) -> None:
    """Store every list that has had this name as its difference from `words`, which is about to have it."""
    store = LexiconStore(downloads)
    hashes = {shipped()[name].sha256} | {sha256 for sha256, owner in earlier().items() if owner == name}
    # All are read before any is written, so that a damaged one stops the build with nothing changed.
    lists = [store.words(sha256) for sha256 in sorted(hashes - {words.sha256})]
    EARLIER.mkdir(exist_ok=True)
    earlier_file(name, words.sha256).unlink(missing_ok=True)
    for before in lists:
        earlier_file(name, before.sha256).write_bytes(difference(words, before))


def build(downloads: Path) -> None:
    """Write the lists, those that they replace, their index and their sources' notices into the package."""
    scowl, hunspell = sources.scowl(downloads), sources.hunspell(downloads)
    lists: dict[Language, WordList] = {
        "en": joined(
            corrected("en", english.words(sources.yawl_module(downloads), scowl / "dict/scowl")),
            english.labelled_words(labels.accepted("en")),
        ),
        "fr": joined(
            corrected("fr", french.words(hunspell)), french.labelled_words(hunspell, labels.accepted("fr"))
        ),
    }
    common = map(plain, english.common_words(scowl / "dict/scowl"))
    common_words = WordList.of(word for word in common if word in lists["en"])
    for language, words in lists.items():
        keep_earlier(language, words, downloads)
    for name, words in [*lists.items(), ("en-common", common_words)]:
        shipped_file(name).write_bytes(words.compressed())
        print(f"{name}: {len(words):,} words, {words.sha256}")
    index = [LexiconInfo(name, name, words.sha256, len(words)) for name, words in lists.items()]
    INDEX.write_bytes(msgspec.json.format(msgspec.json.encode(index)) + b"\n")
    (FOLDER / "LICENSE-SCOWL.txt").write_bytes((scowl / "doc/scowl/copyright").read_bytes())


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        build(Path(folder))
