"""The one place where a user's file becomes text."""

import codecs
import io

# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 4096


def decode(data: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, less its byte order mark.

    Line ends stay as they are. Never fails: a byte that means nothing becomes U+FFFD.
    """
    if wide := _wide_encoding(data[:_SAMPLE_BYTES]):
        return data.decode(wide, "replace").removeprefix("\ufeff")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, so that one line pasted from elsewhere does not garble the accents of the rest.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def decoding(stream: io.BufferedReader) -> io.TextIOWrapper:
    """Like `decode`, for text that is read as it comes. Any line end reads as LF, and marks stay."""
    return io.TextIOWrapper(stream, _wide_encoding(stream.peek()[:_SAMPLE_BYTES]) or "utf-8", "replace")


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _wide_encoding(sample: bytes) -> str | None:
    """Recognise UTF-16 or UTF-32 by its mark or, in Latin text, by which bytes in four are mostly zero."""
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding
    columns = (sample[start::4] for start in range(4))
    match [column.count(0) * 2 > len(column) for column in columns]:
        case [False, True, True, True]:
            return "utf-32-le"
        case [True, True, True, False]:
            return "utf-32-be"
        case [False, True, False, True]:
            return "utf-16-le"
        case [True, False, True, False]:
            return "utf-16-be"
        case _:
            return None
