"""What is known of a lexicon without loading its words."""

from msgspec import Struct

from lettrine.rules.tiles import Language


class LexiconInfo(Struct, frozen=True):
    """The list that `name` stands for today. `words` is a count."""

    name: str
    language: Language
    sha256: str
    words: int
