"""French: every form of the stems in Dicollecte's Hunspell dictionary."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from lettrine.rules.letters import plain
from scripts.lexicons.labels import ALONE

# Symbols that keep their case, forms never suggested, forbidden forms, and unit symbols.
_DROPPED_FLAGS = {"||", "--", "{}", "U."}
# Proper names, first names, surnames, prefixes, suffixes, mistakes and Roman numerals.
_DROPPED_TAGS = {"po:npr", "po:prn", "po:patr", "po:pfx", "po:sfx", "po:err", "po:nbro"}
_NEEDS_SUFFIX = "()"
_UNIT, _INVARIABLE_UNIT = "Um", "Ui"
# The source allows every prefix on every unit, down to "yoctopoise". These are the ones in use.
_MULTIPLES = {
    "mètre": "kilo hecto déca déci centi milli micro nano pico femto",
    "gramme": "kilo hecto déca déci centi milli micro nano pico",
    "litre": "kilo hecto déca déci centi milli micro",
    "seconde": "milli micro nano pico femto atto",
    "watt": "téra giga méga kilo hecto milli micro",
    "wattheure": "téra giga méga kilo",
    "hertz": "téra giga méga kilo",
    "flops": "péta téra giga méga",
    "volt": "méga kilo milli micro",
    "voltampère": "kilo",
    "électronvolt": "kilo",
    "ampère": "kilo milli micro",
    "joule": "giga méga kilo",
    "calorie": "kilo",
    "pascal": "méga kilo hecto",
    "newton": "kilo déca",
    "farad": "micro nano pico",
    "ohm": "kilo",
    "mole": "milli micro",
    "sievert": "milli micro",
    "becquerel": "kilo",
    "curie": "milli",
}


class Suffix(NamedTuple):
    """For a stem that ends as `condition` says: take `strip` off, and put `add` on."""

    strip: str
    add: str
    condition: re.Pattern[str]


def words(hunspell: Path) -> Iterator[str]:
    """Yield the inflected forms of ordinary words, with their accents."""
    suffixes = _suffixes(hunspell / "fr.aff")
    for stem, flags, tags in _entries(hunspell):
        if stem != stem.lower() or flags & _DROPPED_FLAGS or _DROPPED_TAGS.intersection(tags):
            continue
        for form in _forms(stem, flags, suffixes):
            if "po:interj" in tags or re.search("[AEIOUY]", plain(form)):
                yield form


def labelled_words(hunspell: Path, accepted: Mapping[str, list[str]]) -> Iterator[str]:
    """Yield the forms of headwords, given by their label: `alone`, or `like` and a stem of Dicollecte."""
    suffixes = _suffixes(hunspell / "fr.aff")
    endings: dict[str, set[str]] = defaultdict(set)
    for stem, flags, _ in _entries(hunspell):
        endings[f"like {stem}"] |= flags & suffixes.keys()
    for label, headwords in accepted.items():
        for headword in headwords:
            forms = set(_forms(headword, endings[label], suffixes))
            if label != ALONE and len(forms) == 1:
                raise ValueError(f"{headword!r} gets no other form from the label [{label}].")
            yield from forms


def _entries(hunspell: Path) -> Iterator[tuple[str, set[str], list[str]]]:
    for line in (hunspell / "fr.dic").read_text(encoding="utf-8").splitlines()[1:]:
        entry, *tags = line.split()
        stem, _, flag_text = entry.partition("/")
        yield stem, set(re.findall("..", flag_text)), tags


def _forms(stem: str, flags: set[str], suffixes: dict[str, list[Suffix]]) -> Iterator[str]:
    if flags & {_UNIT, _INVARIABLE_UNIT}:
        for prefix in ["", *_MULTIPLES.get(stem, "").split()]:
            yield prefix + stem
            if _UNIT in flags:
                yield prefix + stem + "s"
    if _NEEDS_SUFFIX not in flags:
        yield stem
    for flag in flags:
        for strip, add, condition in suffixes.get(flag, ()):
            if stem.endswith(strip) and condition.search(stem):
                yield stem.removesuffix(strip) + add


def _suffixes(affixes: Path) -> dict[str, list[Suffix]]:
    rules = defaultdict(list)
    for line in affixes.read_text(encoding="utf-8").splitlines():
        match line.split():
            # The first person before an inverted "je", as in "puissè-je", is no word alone.
            case ["SFX", flag, strip, add, condition, *tags] if "po:1isg" not in tags:
                # What follows the slash allows elisions, such as "l'" and "qu'".
                add = add.partition("/")[0]
                strip, add = ("" if part == "0" else part for part in (strip, add))
                rules[flag].append(Suffix(strip, add, re.compile(f"{condition}$")))
    return rules
