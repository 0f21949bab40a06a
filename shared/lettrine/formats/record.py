"""The record of a game, whichever its format."""

from lettrine.formats.gcg.read import read_gcg
from lettrine.formats.log_file import looks_like_log, read_log
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.formats.sheet import Sheet


def read_record(data: bytes) -> Sheet:
    """Return the sheet of a log or of a GCG file, told apart by content. Raise Unreadable."""
    return sheet_of_log(read_log(data)) if looks_like_log(data) else read_gcg(data)
