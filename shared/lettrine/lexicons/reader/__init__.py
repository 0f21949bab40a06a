"""Word lists as people have them. `read_words` is the way in."""

from lettrine.lexicons.reader.file import UnreadableList
from lettrine.lexicons.reader.report import Reading, Reason
from lettrine.lexicons.reader.words import read_words

__all__ = ["Reading", "Reason", "UnreadableList", "read_words"]
