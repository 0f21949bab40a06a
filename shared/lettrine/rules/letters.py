"""Spelling as the tiles see it: accents and case never count."""

import unicodedata

_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE"})


def plain(text: str) -> str:
    """Return `text` in upper case, without accents or ligatures. What is not a letter stays."""
    if text.isascii():
        return text.upper()
    parts = unicodedata.normalize("NFD", text.upper())
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_LIGATURES)


def is_spelled(text: str) -> bool:
    """Tell whether `text` is one or more of the letters A to Z."""
    return text.isascii() and text.isalpha() and text.isupper()
