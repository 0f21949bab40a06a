"""From one argument of `lettrine audit` to what came of it."""

import re
from typing import Literal

from msgspec import Struct

from lettrine.audit.log import audit_log_file
from lettrine.audit.report import Report
from lettrine.audit.room import audit_room_log_file
from lettrine.audit.saved import Saved
from lettrine.audit.sheet import audit_sheet
from lettrine.cli.audit_sheet import audit_duplicate_sheet
from lettrine.cli.audit_words import WordLists
from lettrine.cli.duplicate_sheet import SheetFlags, is_duplicate_sheet
from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.log_file import looks_like_log, looks_like_room_log
from lettrine.formats.unreadable import Unreadable, read_file
from lettrine.lexicons.wordlist import WordList

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")


class Outcome(Struct, frozen=True):
    """Either a `kind` and a `report`, or an `error`."""

    source: str
    kind: Literal["log", "gcg", "room_log", "sheet"] | None = None
    report: Report | None = None
    warnings: tuple[str, ...] = ()
    error: str | None = None

    @property
    def is_log(self) -> bool:
        return self.kind in ("log", "room_log")

    @property
    def status(self) -> int:
        if self.report is None:
            return 2
        if self.report.verdict == "failed":
            return 1
        # No GCG file and no sheet can be checked in full, so that is nothing for its owner to mend.
        return 3 if self.is_log and any(each.check == "words" for each in self.report.unchecked) else 0


def audit_source(source: str, lists: WordLists, saved: Saved, flags: SheetFlags) -> Outcome:
    try:
        data, game = _read(source)
        if looks_like_log(data):
            return _audit_log(source, data, game, lists, saved)
        if is_duplicate_sheet(data):
            if saved.checks or game:
                raise Unreadable("this is a sheet, which has no hash, commitment or nonce: audit the log")
            return Outcome(source, "sheet", *audit_duplicate_sheet(data, flags, lists.given))
        sheet = read_gcg(data)
        if saved.checks or game:
            raise Unreadable("this is a GCG file, which has no hash, commitment or nonce: audit the log")
        return Outcome(source, "gcg", audit_sheet(sheet, lists.given), sheet.warnings)
    except Unreadable as error:
        return Outcome(source, error=str(error))


def _read(source: str) -> tuple[bytes, str | None]:
    if not _URL.match(source):
        return read_file(source), None
    from lettrine.cli.audit_download import download

    return download(source)


def _audit_log(source: str, data: bytes, game: str | None, lists: WordLists, saved: Saved) -> Outcome:
    warnings = []

    def lexicons(sha256: str) -> WordList | None:
        if lists.given is not None and lists.given.sha256 != sha256:
            warnings.append(
                f"--words was not used: its SHA-256 is {lists.given.sha256}, "
                f"and this game's list has {sha256}."
            )
        return lists.with_hash(sha256)

    if is_room := looks_like_room_log(data):
        from lettrine.cli.audit_tops import top_finder

        report = audit_room_log_file(data, lexicons, top_finder(lists.with_hash), saved)
    elif saved.room_nonces:
        raise Unreadable("for a game, --nonce takes a seat from 0 to 3 and its nonce, such as 0=k3Yx")
    else:
        report = audit_log_file(data, lexicons, saved)
    if game and report.fault is None and report.game != game:
        raise Unreadable(f"the server sent the log of another game, {report.game}")
    return Outcome(source, "room_log" if is_room else "log", report, tuple(warnings))
