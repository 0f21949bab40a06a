"""What players report to the operators. A report keeps the only chat that an operator can read."""

from typing import Literal

from msgspec import Struct

from lettrine.errors import Refused
from lettrine.request import RecordsRequest

ReportStatus = Literal["open", "closed"]

MOST_LINES = 300


def no_such_report() -> Refused:
    return Refused("not_found", "There is no such report. One of its players may have been deleted.")


class ReportedLine(Struct, frozen=True):
    player: str
    text: str
    at: int
    name: str = ""


class PlayerReport(Struct, frozen=True):
    """`reported_as` is the player's name at the time. `lines` counts those of the attached chat."""

    id: str
    at: int
    reporter: str
    player: str
    reported_as: str
    game: str | None
    reason: str
    lines: int
    closed_at: int | None
    reporter_name: str = ""
    player_name: str = ""


class WholeReport(PlayerReport, frozen=True):
    chat: list[ReportedLine] = []


class ReportAboutMe(Struct, frozen=True):
    """It does not say who made it. `lines` are what its subject wrote."""

    closed_at: int
    reported_as: str
    lines: list[str]


class FileReport(RecordsRequest[str], frozen=True, tag="file_report"):
    """Answered with the report's id. It adds to the reporter's open one on the same player and game."""

    id: str
    reporter: str
    player: str
    name: str
    game: str | None
    reason: str
    chat: list[ReportedLine]


class ListReports(RecordsRequest[list[PlayerReport]], frozen=True, tag="list_reports"):
    """The latest first."""

    status: ReportStatus | None
    after: int
    limit: int
    player: str | None = None
    reporter: str | None = None


class ReadReport(RecordsRequest[WholeReport], frozen=True, tag="read_report"):
    report: str
    by: str


class CloseReport(RecordsRequest[None], frozen=True, tag="close_report"):
    report: str
    by: str
    note: str


class CountOpenReports(RecordsRequest[int], frozen=True, tag="count_open_reports"):
    pass


class ExportReportsAbout(RecordsRequest[list[ReportAboutMe]], frozen=True, tag="export_reports_about"):
    """Only those that are closed: an open one would tell its subject whom to turn on."""

    player: str
    after: int
    limit: int
