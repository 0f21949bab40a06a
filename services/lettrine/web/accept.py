"""Reading the `Accept-Language` and `Accept-Encoding` headers."""

import re

_CHOICE = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?)\s*)?")


def accepted(header: str) -> list[str]:
    """Return the choices in lower case, the favourite first, without refused or malformed ones."""
    found = [_CHOICE.fullmatch(part) for part in header.lower().split(",")]
    weighted = [(choice[1], float(choice[2] or 1)) for choice in found if choice]
    return [name for name, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight > 0]
