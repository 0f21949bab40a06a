"""The one place where a user's file becomes text."""

import io

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# With Mac Roman among them, short files in Windows-1252 are often taken for it.
_ENCODINGS = ("ascii", *_UNICODE, "cp1252")
_END_OF_FILE = b"\x1a"
"""The mark that DOS leaves, which would make a text pass for binary."""


def decode(data: bytes) -> str:
    """Return the text of a file, less its byte order mark. A byte that means nothing becomes U+FFFD."""
    return data.decode(_encoding(data), "replace").removeprefix("\ufeff")


def decoding(stream: io.BufferedReader) -> io.TextIOWrapper:
    """Like `decode`, for text that is read as it comes. Any line end reads as LF."""
    return io.TextIOWrapper(stream, _encoding(stream.peek()), "replace")


def _encoding(data: bytes) -> str:
    import chardet  # Slow to import, and most commands read no file.

    found = chardet.detect(
        data.replace(_END_OF_FILE, b" "), include_encodings=_ENCODINGS, max_bytes=len(data) + 1
    )["encoding"]
    # A stream may go on beyond ASCII, and what is not text is for its reader to refuse.
    return "utf-8" if found is None or found == "ascii" else found
