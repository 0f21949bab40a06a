"""What the records service can be asked about the archive."""

from msgspec import Struct

from lettrine.audit.report import Report


class _Request(Struct, frozen=True, tag_field="type"):
    pass


class FetchLog(_Request, frozen=True, tag="fetch_log"):
    """Answered with the game's lines, as a list of strings."""

    game: str


class SaveAudit(_Request, frozen=True, tag="save_audit"):
    game: str
    report: Report


class FetchAudit(_Request, frozen=True, tag="fetch_audit"):
    """Answered with an Audit."""

    game: str


class Audit(Struct, frozen=True):
    """The server's own audit of a game. `report` is null until a worker has made it."""

    report: Report | None


ArchiveRequest = FetchLog | SaveAudit | FetchAudit
