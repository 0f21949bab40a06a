"""The languages of the pages. Texts are written in English, and `locales/` translates them."""

from pathlib import Path

from babel.messages.pofile import read_po

from lettrine.rules.tiles import Language
from lettrine.web.accept import accepted

SOURCE: Language = "en"
LANGUAGES: dict[Language, str] = {"en": "English", "fr": "Français"}
COOKIE = "language"


def choose_language(chosen: str | None, accept_language: str) -> Language:
    """Return the visitor's own choice, or else the first of their browser's languages that we speak."""
    wishes = [chosen, *(tag.partition("-")[0] for tag in accepted(accept_language))]
    return next((language for wish in wishes for language in LANGUAGES if language == wish), SOURCE)


def read_catalogue(language: str) -> dict[str, list[str]]:
    """Map each English text to its translation, or to its singular and its plural."""
    if language == SOURCE:
        return {}
    with (Path(__file__).parent / "locales" / f"{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id and not message.fuzzy]
    entries = {_forms(message.id)[0]: _forms(message.string or "") for message in messages}
    return {text: forms for text, forms in entries.items() if all(forms)}


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
