"""Saying where a record parts from what it should be."""

from collections.abc import Sequence

from msgspec import Struct, json

from lettrine.audit.report import Check, Fault
from lettrine.rules.board import Tile

_LONGEST = 400


class Mismatch(Exception):
    """A fault, raised by a check that does not know its place in the record."""

    def __init__(self, check: Check, expected: str, found: str) -> None:
        super().__init__(check, expected, found)
        self.check: Check = check
        self.expected = expected
        self.found = found

    def fault(self, version: int | None = None, line: int | None = None) -> Fault:
        return Fault(version, self.check, quotable(self.expected), quotable(self.found), line)


def quotable(text: str) -> str:
    """Return `text` short and printable: it may come from a file that holds anything."""
    short = text[:_LONGEST] + "..." * (len(text) > _LONGEST)
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in short)


def type_of(event: Struct) -> str:
    return str(event.__struct_config__.tag)


def spelled_out(tiles: Sequence[Tile]) -> str:
    return " ".join(f"{t.letter.lower() if t.blank else t.letter}({t.row},{t.col})" for t in tiles[:8])


def difference(expected: object, found: object, path: str = "") -> tuple[str, str, str]:
    """Return the path of the first field in which two unequal values differ, and each one's text."""
    parts: list[tuple[str, object, object]] = []
    if isinstance(expected, Struct) and type(found) is type(expected):
        fields = expected.__struct_fields__
        parts = [(f".{name}", getattr(expected, name), getattr(found, name)) for name in fields]
    elif isinstance(expected, dict) and isinstance(found, dict):
        parts = [(f".{key}", expected.get(key), found.get(key)) for key in expected | found]
    elif isinstance(expected, tuple) and isinstance(found, tuple) and len(expected) == len(found):
        parts = [(f"[{at}]", *pair) for at, pair in enumerate(zip(expected, found, strict=True))]
    for step, one, other in parts:
        if one != other:
            return difference(one, other, path + step)
    path = path.removeprefix(".")
    return path, f"{path} {_as_json(expected)}", f"{path} {_as_json(found)}"


def _as_json(value: object) -> str:
    return json.encode(value).decode()
