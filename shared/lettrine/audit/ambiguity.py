"""A line must read one way only, or two verifiers could accept two games under one hash."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from lettrine.audit.mismatch import Mismatch
from lettrine.formats.chain import AnyEvent, ChainedLine

_encode = msgspec.json.Encoder().encode


def check_one_reading(line: ChainedLine[AnyEvent]) -> None:
    """Refuse a repeated key, and a field that the audit would pass over."""
    if line.text == _encode(line.link)[:-1] + b"," + _encode(line.event)[1:]:
        return
    try:
        fields = json.loads(line.text.decode(), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise Mismatch("format", "plain JSON in UTF-8", "a line that not every reader can read") from None
    of_event = {key: value for key, value in fields.items() if key not in line.link.__struct_fields__}
    for key in _unknown_keys(of_event, line.event):
        raise Mismatch("format", "only fields that this release knows", f"the field {key!r}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Mismatch("format", "each key once", f"the key {key!r} twice")
        fields[key] = value
    return fields


def _unknown_keys(written: Any, read: object) -> Iterator[str]:
    if isinstance(read, Struct) and isinstance(written, dict):
        names = dict(zip(read.__struct_encode_fields__, read.__struct_fields__, strict=True))
        for key, value in written.items():
            if key in names:
                yield from _unknown_keys(value, getattr(read, names[key]))
            elif key != read.__struct_config__.tag_field:
                yield key
    elif isinstance(read, tuple):
        for pair in zip(written, read, strict=True):
            yield from _unknown_keys(*pair)
