"""From a path to lines of text, or to the reason why not."""

import gzip
import io
import re
import zlib
from pathlib import Path

from lettrine.formats.text import decode

MAX_BYTES = 64 * 2**20
MAX_LINES = 2_000_000

# How other formats start. Hunspell's has a count, then `stem/FLAGS`. A stray control only costs its line.
_OTHER_FORMATS = {
    "PK\x03\x04": "a zip archive, a workbook or a document",
    r"%PDF-|\{\\rtf": "a PDF or rich text file",
    "(?s)(?>.{0,199}?[\x00-\x08\x0e-\x19\x1c-\x1f]){4}": "a binary file, such as a workbook or an archive",
    r'\s*(\[\s*["{\[]|\{\s*")': "JSON",
    r"\s*<[?!A-Za-z]": "XML or HTML",
    r"\s*\d+[ \t]*(#.*)?\n((.*\n)*?\w[^\s/]*/\S.*\n){2}|(.*\n)*(\w+/[A-Z]+\n){3}": "a Hunspell dictionary",
    r"(.*\n)*[PS]FX \S+ [YN] \d": "a Hunspell affix file",
}
_SAMPLE = 8192
# Marks of byte order, direction and hyphenation, and the end-of-file mark of DOS.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")


class UnreadableList(Exception):
    """The file gives no word list. The message is one line, with the path and the cause."""


def read_lines(path: Path) -> list[str]:
    """Return the lines of a text file, gzipped or not, numbered as an editor would."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if data.startswith(b"\x1f\x8b") and len(data) <= MAX_BYTES:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UnreadableList(f"{path} is a damaged gzip file: {error}.") from error
    except OSError as error:
        raise UnreadableList(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise UnreadableList(f"{path} is too large: the limit is {MAX_BYTES // 2**20} MiB, uncompressed.")
    text = _INVISIBLE.sub("", decode(data)).replace("\r\n", "\n").replace("\r", "\n")
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, text[:_SAMPLE]):
            raise UnreadableList(f"{path} is {kind}: save the words as plain text or CSV, one a line.")
    if text.count("\n", 0, -1) >= MAX_LINES:
        raise UnreadableList(f"{path} has too many lines: the limit is {MAX_LINES:,}.")
    return text.removesuffix("\n").split("\n")
