"""From a score sheet to a GCG file, using only what the strictest programs read."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from lettrine.formats.gcg import remarks
from lettrine.formats.gcg.actions import NO_RACK, TAGS
from lettrine.formats.gcg.header import DISTRIBUTIONS, FEWEST_PLAYERS
from lettrine.formats.gcg.lines import LONGEST_NAME
from lettrine.formats.sheet import TURN_KINDS, Entry, Play, Player, Sheet
from lettrine.rules.board import EMPTY, from_rack
from lettrine.rules.notation import start_name

_LONGEST_NICKNAME = 24


def write_gcg(sheet: Sheet) -> str:
    """Return the text of the file, to be stored as UTF-8."""
    players = [*sheet.players, *[Player("Empty seat")] * (FEWEST_PLAYERS - len(sheet.players))]
    nicknames = _nicknames(players)
    first = sheet.opening.to_move or 0
    order = [(first + step) % len(players) for step in range(len(players))]
    lines = ["#character-encoding UTF-8"]
    for number, seat in enumerate(order, 1):
        name = _one_line(players[seat].name[:LONGEST_NAME]) or nicknames[seat]
        lines.append(f"#player{number} {nicknames[seat]} {name}")
    lines += _about(sheet, first)
    for index, entry in enumerate(sheet.entries):
        nickname = nicknames[entry.seat]
        if entry.kind in remarks.END_REASONS:
            lines.append(f"#note {remarks.write_leaving(nickname, entry.kind, _sorted(entry.rack))}")
        else:
            lines.append(
                f">{nickname}: {_event(entry, sheet.before(index).scores[entry.seat])} {entry.total}"
            )
        if note := _one_line(entry.note):
            # In quotes, a note cannot pass for a player's leaving.
            lines.append(f'#note "{note}"' if remarks.read_leaving(note) else f"#note {note}")
    if sheet.status == "playing":
        racks = [sheet.final.racks[seat] for seat in order]
        lines += [f"#rack{number} {_sorted(rack)}" for number, rack in enumerate(racks, 1) if rack]
    return "\n".join(lines) + "\n"


def _about(sheet: Sheet, first: int) -> Iterator[str]:
    lexicon = _one_line(sheet.lexicon or "")
    sha256 = sheet.lexicon_sha256 if re.fullmatch("[0-9a-f]{64}", sheet.lexicon_sha256 or "") else None
    seated = len(sheet.players) if sheet.status in ("waiting", "aborted") else None
    setup = remarks.Setup(
        sheet.seven_tile_bonus, first, lexicon.replace(" ", "_"), sha256, sheet.status == "aborted", seated
    )
    if title := _one_line(sheet.title):
        yield f"#title {title}"
    yield f"#description {remarks.write_setup(setup)} {_one_line(sheet.description)}".rstrip()
    yield f"#id {remarks.AUTHORITY} {_one_line(sheet.id or '').replace(' ', '/') or 'game'}"
    # A program that is told a lexicon looks for it, and none has the two that we ship.
    if lexicon and lexicon not in DISTRIBUTIONS:
        yield f"#lexicon {lexicon}"
    yield f"#tile-distribution {DISTRIBUTIONS[sheet.language]}"


def _event(entry: Entry, total_before: int) -> str:
    rack, letters = _sorted(entry.rack), _sorted(entry.letters)
    if not rack and entry.kind in (*TURN_KINDS, "withdrawal"):
        rack = _sorted(_tiles_used(entry)) or NO_RACK
    match entry.kind:
        case "move" if entry.play:
            return f"{rack} {_move(entry.play)} {entry.score:+}"
        case "swap" | "skip":
            return f"{rack} -{letters or entry.swapped or ''} {entry.score:+}"
        case "rack_gain":
            return f"({letters}) {entry.score:+}"
        case "rack_loss":
            return f"{letters} ({letters}) {_lost(entry.score)}"
        case "withdrawal":
            return f"{rack} {TAGS[entry.kind]} {_lost(entry.score or entry.total - total_before)}"
        case _:
            return f"{rack} {TAGS[entry.kind]} {entry.score:+}"


def _tiles_used(entry: Entry) -> str:
    """Return the part of the rack that an entry shows, since most programs need one."""
    return from_rack(entry.play.tiles) if entry.play else entry.letters


def _lost(score: int) -> str:
    return f"{score:+}" if score else "-0"


def _move(play: Play) -> str:
    fresh = {tile.col - play.col if play.across else tile.row - play.row for tile in play.tiles}
    word = "".join(letter if at in fresh else EMPTY for at, letter in enumerate(play.word))
    return f"{start_name(play.row, play.col, play.across)} {word}"


def _sorted(tiles: str | None) -> str:
    return "".join(sorted(tiles or ""))


def _nicknames(players: Sequence[Player]) -> list[str]:
    """Return one word of ASCII for each player, different even with case ignored."""
    nicknames: list[str] = []
    for seat, player in enumerate(players, 1):
        source = (player.nickname or player.name)[: 4 * _LONGEST_NICKNAME]
        letters = unicodedata.normalize("NFKD", source).encode("ascii", "ignore").decode()
        nickname = "_".join(re.findall("[A-Za-z0-9]+", letters))[:_LONGEST_NICKNAME] or f"Player{seat}"
        while nickname.lower() in map(str.lower, nicknames):
            nickname += f"_{seat}"
        nicknames.append(nickname)
    return nicknames


def _one_line(text: str) -> str:
    """Return `text` with nothing that ends a line or drives a terminal."""
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())
