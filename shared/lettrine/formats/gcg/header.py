"""What a GCG file says of its game as a whole: the players, the language and the rules."""

import re
from collections.abc import Sequence

from msgspec import Struct

from lettrine.formats.gcg import remarks
from lettrine.formats.gcg.lines import LONGEST_NAME, EventLine, Pragma, quoted
from lettrine.formats.sheet import Player
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.tiles import Language

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
DISTRIBUTIONS: dict[Language, str] = {"en": "english", "fr": "french"}

_PLAYER = re.compile(r"player([0-9]{1,9})")
_FRENCH_LEXICON = re.compile(r"fra|ods|french|fr$", re.IGNORECASE)
_ENGLISH_LEXICON = re.compile(r"csw|collins|sowpods|osw|nwl|nswl|twl|o(tc)?wl|ospd|ecwl|enable|english", re.I)
_OTHER_LEXICON = re.compile(r"(?i)german|deutsch|spanish|polish|osps|norw|catalan|(rd|fi[sl]e|nsf|disc)\d*$")
_LARGER_BOARD = re.compile(r"super|21", re.IGNORECASE)


class Header(Struct, frozen=True, kw_only=True):
    """`players` are by seat. `ours` tells whether the file's remarks are to be read."""

    players: tuple[Player, ...]
    language: Language
    lexicon: str | None
    id: str | None
    title: str
    description: str
    ours: bool
    setup: remarks.Setup
    tiles_assumed: bool = False
    """Only a lexicon that we do not know says which tiles these are."""

    def seat_of_player(self, number: int) -> int:
        """Return the seat of `#playerN`."""
        return (number - 1 + self.setup.first) % len(self.players)

    def seats_called(self, label: str) -> list[int]:
        """Return the seats that an event's label may mean: by nickname, in any case, or by name."""
        seats, folded = list(enumerate(self.players)), label.casefold()
        return (
            [seat for seat, player in seats if player.nickname == label]
            or [seat for seat, player in seats if (player.nickname or "").casefold() == folded]
            or [seat for seat, player in seats if player.name.replace("_", " ") == label.replace("_", " ")]
        )


def read_header(lines: Sequence[Pragma | EventLine]) -> Header:
    pragmas = {line.name: line for line in lines if isinstance(line, Pragma) and line.text}
    texts = {name: pragma.text for name, pragma in pragmas.items()}
    if (layout := pragmas.get("board-layout")) and _LARGER_BOARD.search(layout.text):
        raise Unreadable(
            f"the board {quoted(layout.text)} is not the usual one of 15 squares by 15", layout.number
        )
    authority, _, game = texts.get("id", "").partition(" ")
    ours = authority.lower() == remarks.AUTHORITY
    description = texts.get("description", "")
    setup, description = remarks.read_setup(description) if ours else (remarks.Setup(), description)
    players, lexicon = _players(lines), texts.get("lexicon", "")
    named = "tile-distribution" in texts or _FRENCH_LEXICON.match(lexicon) or _ENGLISH_LEXICON.match(lexicon)
    return Header(
        players=tuple(players[(seat - setup.first) % len(players)] for seat in range(len(players))),
        language=_language(pragmas.get("tile-distribution"), pragmas.get("lexicon")),
        lexicon=setup.lexicon or texts.get("lexicon"),
        id=(game if ours else texts.get("id")) or None,
        title=texts.get("title", ""),
        description=description,
        ours=ours,
        setup=setup,
        tiles_assumed=bool(lexicon) and not named,
    )


def _language(distribution: Pragma | None, lexicon: Pragma | None) -> Language:
    if distribution is None:
        if lexicon and _OTHER_LEXICON.match(lexicon.text):
            raise Unreadable(
                f"{quoted(lexicon.text)} has another tile set than English or French", lexicon.number
            )
        return "fr" if lexicon and _FRENCH_LEXICON.match(lexicon.text) else "en"
    for language, name in DISTRIBUTIONS.items():
        if distribution.text.lower() in (name, language):
            return language
    raise Unreadable(f"the tiles are {quoted(distribution.text)}, not English or French", distribution.number)


def _players(lines: Sequence[Pragma | EventLine]) -> list[Player]:
    """Return the players in the file's order. Without two `#player` lines, the events name the others."""
    labels = list(dict.fromkeys(line.label for line in lines if isinstance(line, EventLine)))
    players = {number: _player(pragma, labels) for number, pragma in _declared(lines).items()}
    if len(players) < FEWEST_PLAYERS:
        known = {name for player in players.values() for name in (player.nickname, player.name)}
        free = [number for number in range(1, MOST_PLAYERS + 1) if number not in players]
        unknown = [Player(label, nickname=label) for label in labels if label not in known]
        players.update(zip(free, unknown, strict=False))
    if not players:
        raise Unreadable("this is neither a log nor a GCG file: it has no player and no event")
    numbers = range(1, max(FEWEST_PLAYERS, *players) + 1)
    return [players.get(number, Player(f"Player {number}")) for number in numbers]


def _declared(lines: Sequence[Pragma | EventLine]) -> dict[int, Pragma]:
    declared: dict[int, Pragma] = {}
    begun = False
    for line in lines:
        if isinstance(line, EventLine):
            begun = True
        elif found := _PLAYER.fullmatch(line.name):
            number = int(found[1])
            if not 1 <= number <= MOST_PLAYERS:
                raise Unreadable(f"players are numbered from 1 to {MOST_PLAYERS}", line.number)
            if not line.text:
                raise Unreadable(f"#{line.name} has no nickname", line.number)
            if len(line.text) > 2 * LONGEST_NAME:
                raise Unreadable(f"#{line.name} is too long for a nickname and a name", line.number)
            if number in declared and (begun or declared[number].text != line.text):
                raise Unreadable(f"#{line.name} comes a second time, and a file holds one game", line.number)
            declared[number] = line
    return declared


def _player(pragma: Pragma, labels: Sequence[str]) -> Player:
    """A nickname is one word, unless the events show that it is longer."""
    nickname, words = pragma.text.partition(" ")[0], pragma.text + " "
    if nickname not in labels:
        nickname = max(
            (label for label in labels if words.startswith(label + " ")), key=len, default=nickname
        )
    return Player(pragma.text[len(nickname) :].strip() or nickname, nickname=nickname)
