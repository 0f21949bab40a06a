"""From a file to lines of text, or to the reason why not."""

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


class EmptyList(UnreadableList):
    """The file has nothing but blank lines and comments."""


def read_lines(path: Path) -> list[str]:
    """Return the lines of a text file, gzipped or not, numbered as an editor would."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableList(f"{path} cannot be read: {error.strerror}.") from error
    return lines_of(data, str(path), MAX_BYTES, MAX_LINES)


def lines_of(data: bytes, name: str, most_bytes: int, most_lines: int) -> list[str]:
    """Return the lines of a file's content. Errors call the file `name`."""
    try:
        if data.startswith(b"\x1f\x8b") and len(data) <= most_bytes:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UnreadableList(f"{name} is a damaged gzip file: {error}.") from error
    if len(data) > most_bytes:
        raise UnreadableList(f"{name} is too large: the limit is {most_bytes // 2**20} MiB, uncompressed.")
    text = _INVISIBLE.sub("", decode(data)).replace("\r\n", "\n").replace("\r", "\n")
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, text[:_SAMPLE]):
            raise UnreadableList(f"{name} is {kind}: save the words as plain text or CSV, one a line.")
    if text.count("\n", 0, -1) >= most_lines:
        raise UnreadableList(f"{name} has too many lines: the limit is {most_lines:,}.")
    return text.removesuffix("\n").split("\n")
