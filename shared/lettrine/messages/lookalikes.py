"""When two names are one: if they have the same `spelling`, or the same `look`.

One key cannot do for both. Greek Ν looks like N and its lower case like v, so N and V would be one.
"""

import json
import re
import unicodedata
from functools import cache
from importlib.resources import files

_INVISIBLE = re.compile("[\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0\ufffc\U0001d159]")
_KANA_VOICING = "\u3099\u309a"
_FIRST_VOWEL_SIGN = "\u0900"
_LATIN_VARIANT = re.compile(r"LATIN (?:SMALL LETTER|LETTER SMALL CAPITAL) ([A-Z])(?: WITH .*)?")


def spelling(name: str) -> str:
    """Return `name` less its case, accents and invisible characters."""
    return _bare(_bare(name).casefold())


def look(name: str) -> str:
    """Return `name` with one letter standing for all that look alike, after Unicode's UTS #39."""
    text = _bare(unicodedata.normalize("NFD", name).translate(_prototypes()))
    for _ in range(2):
        text = "".join(map(_plain_latin, _bare(text.translate(_prototypes()).casefold())))
    # I looks like l, and is the capital of i.
    return text.translate(_prototypes()).replace("i", "l")


def _bare(text: str) -> str:
    kept: list[str] = []
    for char in _INVISIBLE.sub("", unicodedata.normalize("NFKD", text)):
        category = unicodedata.category(char)
        if category != "Cf" and (category[0] != "M" or (kept and _is_vowel_sign(char, kept[-1]))):
            kept.append(char)
    return " ".join("".join(kept).split())


def _is_vowel_sign(mark: str, base: str) -> bool:
    """In the scripts of India and South-East Asia, and in kana, a mark makes another name."""
    if mark in _KANA_VOICING:
        return _script(base) in ("HIRAGANA", "KATAKANA")
    return mark >= _FIRST_VOWEL_SIGN and _script(mark) == _script(base)


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


def _plain_latin(char: str) -> str:
    variant = _LATIN_VARIANT.fullmatch(unicodedata.name(char, ""))
    return variant[1].lower() if variant else char


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, so a prototype is known by having many look-alikes."""
    listed = json.loads((files("confusable_homoglyphs") / "confusables.json").read_bytes())
    prototypes = {}
    for key, (first, *others) in listed.items():
        char, alike = key.strip("\u200e"), first["c"].strip("\u200e")
        if len(char) == 1 and not others and (len(listed[first["c"]]) > 1 or len(alike) > 1 or alike < char):
            prototypes[ord(char)] = alike
    return prototypes
