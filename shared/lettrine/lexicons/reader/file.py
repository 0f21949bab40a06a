"""From a path to lines of text, or to the reason why not."""

import gzip
import io
import re
import zlib
from pathlib import Path

from lettrine.formats.text import decode

MAX_BYTES = 64 * 2**20
MAX_LINES = 2_000_000

_GZIP = b"\x1f\x8b"
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive, a workbook or a document",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text file",
    b"\xfd7zXZ\x00": "an xz archive",
    b"BZh91AY": "a bzip2 archive",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 8192
# Marks of byte order, direction and hyphenation, and the end-of-file mark of DOS.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")


class UnreadableList(Exception):
    """The file gives no word list. The message is one sentence or two, with the path and the cause."""


def read_lines(path: Path) -> list[str]:
    """Return the lines of a text file, gzipped or not, numbered as an editor would."""
    data = _read_bytes(path)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise UnreadableList(f"{path} is {kind}: save the words as plain text or CSV, one a line.")
    text = decode(data)
    sample = text[:_SAMPLE]
    # A stray control character only costs its line.
    if len(_CONTROL.findall(sample)) > max(2, len(sample) // 50):
        raise UnreadableList(f"{path} is a binary file: save the words as plain text, one a line.")
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    if text.count("\n") >= MAX_LINES:
        raise UnreadableList(f"{path} has too many lines: the limit is {MAX_LINES:,}.")
    return text.split("\n")


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableList(f"{path} cannot be read: {error.strerror}.") from error
    if data.startswith(_GZIP) and len(data) <= MAX_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise UnreadableList(f"{path} is a damaged gzip file: {error}.") from error
    if len(data) > MAX_BYTES:
        raise UnreadableList(f"{path} is too large: the limit is {MAX_BYTES // 2**20} MiB, uncompressed.")
    return data
