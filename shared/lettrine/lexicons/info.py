"""What is said of a lexicon, and of one of its words."""

from msgspec import Struct

from lettrine.rules.tiles import Language


class LexiconInfo(Struct, frozen=True):
    """The list that `name` stands for today. `words` is a count."""

    name: str
    language: Language
    sha256: str
    words: int


class WordEntry(Struct, frozen=True):
    """One reading of a word. `definition` is plain text about `lemma`, and `link` its page on Wiktionary.

    If `derived`, the word is no form of `lemma`, but seems to be made from it by a prefix or a suffix.
    """

    spelling: str
    lemma: str
    definition: str
    source: str
    licence: str
    link: str
    derived: bool
