"""What came of reading a list, and how to tell its owner."""

from dataclasses import dataclass, field
from enum import StrEnum

from lettrine.lexicons.wordlist import LONGEST, SHORTEST, WordList

_EXAMPLES = 3
_EXAMPLE_LENGTH = 40
_SAMPLE = 8


class Reason(StrEnum):
    """Why a line was skipped."""

    HEADING = "a title or a header row"
    PHRASE = "several words (put one on each line, and a tab before a definition)"
    IN_A_CELL = "the rest of a quoted cell"
    HYPHEN = "a hyphen"
    APOSTROPHE = "an apostrophe"
    DIGIT = "a digit"
    GARBLED = "garbled accents (save the file as UTF-8)"
    OTHER_SIGN = "a sign or a letter that no tile has"
    TOO_SHORT = f"under {SHORTEST} letters"
    TOO_LONG = f"over {LONGEST} letters"


@dataclass
class Tally:
    """A count of lines, and the first few with their numbers."""

    count: int = 0
    examples: list[tuple[int, str]] = field(default_factory=list)

    def note(self, number: int, line: str) -> None:
        self.count += 1
        if len(self.examples) < _EXAMPLES:
            self.examples.append((number, line[:_EXAMPLE_LENGTH] + "..." * (len(line) > _EXAMPLE_LENGTH)))

    def describe(self, what: str) -> str:
        """Return one line that is safe to print: `repr` escapes control characters."""
        shown = [f"line {number} {line!r}" for number, line in self.examples]
        if more := self.count - len(shown):
            shown.append(f"and {more:,} more")
        return f"{counted(self.count, 'line')} {what}: {', '.join(shown)}"


@dataclass(frozen=True)
class Reading:
    """The words of a file. `defined` are the lines whose first word alone was taken."""

    words: WordList
    skipped: dict[Reason, Tally]
    defined: Tally
    repeats: int

    def report(self) -> list[str]:
        """Return a sentence for each kind of thing that was left out, blank lines and comments aside."""
        lines = [f"Skipped {tally.describe(f'with {reason}')}." for reason, tally in self.skipped.items()]
        if self.defined.count:
            lines.append(f"Took only the first word of {self.defined.describe('with more after it')}.")
        if self.repeats:
            lines.append(f"Merged {counted(self.repeats, 'repeat')}: accents and case do not count.")
        return lines


def sample_of(words: WordList) -> list[str]:
    """Return a few words from the first to the last, so that a misread list shows."""
    places = {step * (len(words) - 1) // (_SAMPLE - 1) for step in range(_SAMPLE)}
    return [word for place, word in enumerate(words) if place in places]


def counted(count: int, noun: str) -> str:
    """Return, for instance, `1 line` or `1,200 lines`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
