"""Reading the verdicts on candidate words. In a file of labels, headwords follow their `[label]`."""

from pathlib import Path

from lettrine.rules.tiles import Language

ALONE = "alone"
OUT = "out"


def read(language: Language) -> dict[str, list[str]]:
    """Return the headwords under each label."""
    path = Path(__file__).with_name(f"labels-{language}.txt")
    by_label: dict[str, list[str]] = {}
    headwords: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            headwords = by_label.setdefault(line.strip("[]"), [])
        elif not line.startswith("#"):
            headwords.extend(line.split())
    return by_label


def accepted(language: Language) -> dict[str, list[str]]:
    """Return the headwords that join the list, under the label that says how they inflect."""
    return {label: headwords for label, headwords in read(language).items() if label != OUT}
