"""The audit of a GCG file's score sheet, which can only show that the record agrees with itself."""

from collections.abc import Container

from msgspec.structs import replace

from lettrine.audit.mismatch import Mismatch, quotable
from lettrine.audit.report import Check, Report, Unchecked
from lettrine.audit.supply import Supply, check_held, check_in_set, supplies
from lettrine.errors import Refused
from lettrine.formats.sheet import TURN_KINDS, Entry, Play, Position, Sheet
from lettrine.rules.board import from_rack
from lettrine.rules.placement import words_made
from lettrine.rules.score import rack_value, score_move

_CHECKS: tuple[Check, ...] = ("racks", "placements", "words", "scores", "ending")


def audit_sheet(sheet: Sheet, words: Container[str] | None = None) -> Report:
    """The verdict is never `verified`, since the draws cannot be checked."""
    unchecked = _unchecked(sheet, words)
    words = words if sheet.challenge == "void" else None
    report = Report("failed", (), unchecked, game=sheet.id and quotable(sheet.id), events=len(sheet.entries))
    checker = _Checker(sheet, words)
    for index, (entry, supply) in enumerate(zip(sheet.entries, supplies(sheet), strict=True)):
        try:
            checker.follow(entry, sheet.before(index), supply)
        except Mismatch as mismatch:
            return replace(report, fault=mismatch.fault(line=entry.line))
    checked = tuple(check for check in _CHECKS if all(check != each.check for each in unchecked))
    return replace(report, verdict="incomplete", checked=checked, house_words=sheet.house_words)


def _unchecked(sheet: Sheet, words: Container[str] | None) -> tuple[Unchecked, ...]:
    found = [
        Unchecked("draws", "a GCG file holds no seed"),
        Unchecked("turn_order", "a GCG file may leave out a lost turn"),
    ]
    if sheet.challenge != "void":
        found.append(Unchecked("words", "under a challenge rule, a non-word can stay on the board"))
    elif words is None:
        found.append(Unchecked("words", "no word list was given"))
    if sheet.status == "playing":
        found.append(Unchecked("ending", "the record stops before the end of the game"))
    elif losers := {entry.seat for entry in sheet.entries if entry.kind == "rack_loss"}:
        *_, left = supplies(sheet)
        if any(held and seat not in losers for seat, held in enumerate(left.racks)):
            found.append(Unchecked("ending", "one player's last rack is deducted, and another's is not"))
    return tuple(found)


class _Checker:
    def __init__(self, sheet: Sheet, words: Container[str] | None) -> None:
        self._sheet = sheet
        self._words = words
        self._withdrawn = {entry.turn for entry in sheet.entries if entry.kind == "withdrawal"}
        self._supply = Supply(0, ())
        self._move_score = 0
        self._mover: int | None = None
        self._counted: dict[int, Entry] = {}

    def follow(self, entry: Entry, before: Position, supply: Supply) -> None:
        points, self._supply = entry.score, supply
        if self._counted and entry.kind in TURN_KINDS:
            raise Mismatch("ending", "no turn once the racks are counted", f"a {entry.kind}")
        match entry.kind:
            case "move" if entry.play:
                self._move(entry, entry.play, before)
            case "swap" | "skip":
                self._check_rack(entry, entry.letters, before)
                if entry.swapped > self._supply.bag:
                    expected = f"a swap of at most {self._supply.bag}, which the bag holds"
                    raise Mismatch("racks", expected, f"a swap of {entry.swapped}")
                _check_score("scores", entry, f"a {entry.kind}", 0)
            case "withdrawal":
                points = -self._move_score
                # Some programs write 0 here, and take the points off the total all the same.
                if entry.score:
                    _check_score("scores", entry, "the withdrawal", points)
            case "challenge_bonus" if entry.seat == self._mover:
                # Only a challenger can lose points.
                _check_score("scores", entry, "a challenge bonus", abs(points))
            case "time_penalty":
                _check_score("scores", entry, "a time penalty", -abs(points))
            case "rack_gain" | "rack_loss":
                self._end_rack(entry, before)
        if entry.total != (total := before.scores[entry.seat] + points):
            raise Mismatch("scores", f"a total of {total}", f"a total of {entry.total}")

    def _move(self, entry: Entry, play: Play, before: Position) -> None:
        sheet, withdrawn, name = self._sheet, entry.turn in self._withdrawn, f"{play.start} {play.word}"
        self._check_rack(entry, from_rack(play.tiles), before)
        self._move_score, self._mover = entry.score, entry.seat
        if withdrawn and not entry.rack:
            return  # It may be made up like its rack, and its points are taken back.
        try:
            made = words_made(before.board, play.tiles)
        except Refused as refusal:
            if withdrawn:
                return
            found = f"{name} ({refusal.code}: {refusal.detail})"
            raise Mismatch("placements", "a legal placement", found) from None
        if self._words is not None and not withdrawn:
            spelled = [word.text.upper() for word in made]
            if invalid := [
                word for word in spelled if word not in self._words and word not in sheet.house_words
            ]:
                raise Mismatch("words", "words of the given list", ", ".join(invalid))
        score = score_move(made, sheet.tiles.values, sheet.premiums, sheet.seven_tile_bonus)
        _check_score("scores", entry, name, score.total)

    def _check_rack(self, entry: Entry, used: str, before: Position) -> None:
        known = check_held(entry.rack, used, self._supply.racks[entry.seat])
        check_in_set(self._sheet.tiles, before.board, known)

    def _end_rack(self, entry: Entry, before: Position) -> None:
        held, value = self._supply.racks, rack_value(entry.letters, self._sheet.tiles.values)
        if self._counted.setdefault(entry.seat, entry) is not entry:
            raise Mismatch("ending", "each player's rack counted once", "a second count")
        if entry.kind == "rack_gain" and held[entry.seat]:
            raise Mismatch("ending", "a gain by a player with no tile left", f"{held[entry.seat]} left")
        size = sum(held) if entry.kind == "rack_gain" else held[entry.seat]
        if len(entry.letters) != size:
            raise Mismatch("ending", f"{size} tiles left over", f"{len(entry.letters)}: {entry.letters}")
        alike = [each.letters for each in self._counted.values() if each.kind == entry.kind]
        check_in_set(self._sheet.tiles, before.board, "".join(alike))
        name = f"the tiles {entry.letters}"
        if entry.kind == "rack_loss":
            _check_score("ending", entry, name, -value)
        elif any(each.kind == "rack_loss" for each in self._sheet.entries):
            _check_score("ending", entry, name, value)
        else:
            _check_score("ending", entry, name, value, 2 * value)


def _check_score(check: Check, entry: Entry, what: str, *allowed: int) -> None:
    if entry.score not in allowed:
        raise Mismatch(check, f"{' or '.join(map(str, allowed))} for {what}", str(entry.score))
