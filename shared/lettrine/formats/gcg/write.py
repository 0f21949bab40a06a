"""From a score sheet to a GCG file, using only what the strictest programs read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from lettrine.formats.gcg import remarks
from lettrine.formats.gcg.actions import NO_RACK, TAGS, Action
from lettrine.formats.gcg.header import DISTRIBUTIONS, FEWEST_PLAYERS
from lettrine.formats.gcg.lines import LONGEST_NAME
from lettrine.formats.sheet import TURN_KINDS, Entry, Play, Player, Sheet
from lettrine.rules.board import EMPTY, EMPTY_BOARD, from_rack
from lettrine.rules.notation import start_name

_LONGEST_NICKNAME = 24
_CLOSING = ("rack_gain", "rack_loss", "time_penalty")
_QUACKLE_STALEMATE = 6
"""After so many turns with no score, Quackle ends the game and deducts the racks by itself."""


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
    closing = _closing(sheet)
    for index, entry in enumerate(sheet.entries[: len(sheet.entries) - len(closing)]):
        nickname = nicknames[entry.seat]
        if entry.kind in remarks.END_REASONS:
            lines.append(f"#note {remarks.write_leaving(nickname, entry.kind, _sorted(entry.rack))}")
        else:
            # Quackle takes a rack's loss for a move, but skips a line that is indented. Macondo reads it.
            mark = " >" if entry.kind == "rack_loss" else ">"
            event = _event(entry, sheet.before(index).scores[entry.seat])
            lines.append(f"{mark}{nickname}: {event} {entry.total}")
        if note := _one_line(entry.note):
            # In quotes, a note cannot pass for a player's leaving.
            lines.append(f'#note "{note}"' if remarks.read_leaving(note) else f"#note {note}")
    if closing:
        events = [(nicknames[entry.seat], f"{_event(entry, 0)} {entry.total}") for entry in closing]
        lines.append(margin_line([(nicknames[entry.seat], entry) for entry in closing]))
        lines.append(f"#note {remarks.write_count(events)}")
    elif sheet.status == "playing" or _ends_by_swaps(sheet):
        racks = [sheet.final.racks[seat] for seat in order]
        lines += [f"#rack{number} {_sorted(rack)}" for number, rack in enumerate(racks, 1) if rack]
    return "\n".join(lines) + "\n"


def margin_line(events: Sequence[tuple[str, Entry | Action]]) -> str:
    """Return the one gain that has the same effect on the margin as two players' closing events."""
    points: Counter[str] = Counter()
    for nickname, event in events:
        points[nickname] += event.score
    ranked = points.most_common()
    (gainer, most), least = ranked[0], ranked[-1][1]
    total = [event.total or 0 for nickname, event in events if nickname == gainer][-1]
    tiles = "".join(event.letters for nickname, event in events if nickname != gainer)
    return f">{gainer}: ({_sorted(tiles)}) +{most - least} {total - least}"


def _closing(sheet: Sheet) -> Sequence[Entry]:
    """Return the last entries, if they are to be written as one gain: all that Quackle reads of an ending."""
    closing = list(takewhile(lambda entry: entry.kind in _CLOSING, reversed(sheet.entries)))[::-1]
    counted = {entry.seat for entry in closing if entry.letters}
    plain = any(entry.kind == "rack_loss" for entry in closing) and not any(entry.note for entry in closing)
    return closing if plain and len(sheet.players) == len(counted) == 2 and not _quackle_ends(sheet) else ()


def _quackle_ends(sheet: Sheet) -> bool:
    last = [entry for entry in sheet.entries if entry.kind in TURN_KINDS][-_QUACKLE_STALEMATE:]
    withdrawn = {entry.turn for entry in sheet.entries if entry.kind == "withdrawal"}
    scoreless = [entry for entry in last if not entry.score or entry.turn in withdrawn]
    return sheet.final.board != EMPTY_BOARD and len(scoreless) == _QUACKLE_STALEMATE


def _ends_by_swaps(sheet: Sheet) -> bool:
    """Tell whether Quackle, to deduct the last racks, must be told what was drawn."""
    last = [entry.kind for entry in sheet.entries if entry.kind in TURN_KINDS][-len(sheet.players) :]
    return (
        "swap" in last
        and sheet.result is not None
        and sheet.result.reason == "stalemate"
        and _quackle_ends(sheet)
    )


def _about(sheet: Sheet, first: int) -> Iterator[str]:
    lexicon = _one_line(sheet.lexicon or "")
    sha256 = sheet.lexicon_sha256 if re.fullmatch("[0-9a-f]{64}", sheet.lexicon_sha256 or "") else None
    seated = len(sheet.players) if sheet.status in ("waiting", "aborted") else None
    aborted = sheet.status == "aborted"
    setup = remarks.Setup(
        sheet.seven_tile_bonus,
        first,
        lexicon.replace(" ", "_"),
        sha256,
        aborted,
        seated,
        sheet.challenge,
        sheet.house_words,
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
