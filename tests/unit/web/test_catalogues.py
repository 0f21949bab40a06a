"""Every text of the templates and scripts is translated, and nothing else is."""

import re
from io import BytesIO
from pathlib import Path
from typing import get_args

import pytest
from babel.messages.extract import extract, extract_from_dir

from lettrine import web
from lettrine.errors import Code
from lettrine.web.assets import assets
from lettrine.web.bundles import linked
from lettrine.web.languages import LANGUAGES, SOURCE, read_catalogue
from lettrine.web.shell import catalogue_of

PAGES = Path(web.__file__).parent
TRANSLATED = [language for language in LANGUAGES if language != SOURCE]
KEYWORDS = {"_": None, "t": None, "tn": (1, 2)}
SCRIPTS = {"parse_template_string": True}


@pytest.fixture(scope="module")
def texts() -> dict[str, tuple[str, ...]]:
    """Each English text, with its plural if it has one."""
    found = extract_from_dir(
        PAGES,
        method_map=[("templates/**.html", "jinja2"), ("static/js/**.js", "javascript")],
        options_map={"templates/**.html": {"silent": "false"}, "static/js/**.js": SCRIPTS},
        keywords=KEYWORDS,
    )
    messages = [(message,) if isinstance(message, str) else message for _, _, message, _, _ in found]
    return {forms[0]: forms for forms in messages}


def placeholders(forms) -> list[set[str]]:
    return [set(re.findall(r"\{\w+\}", form)) for form in forms]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_holds_every_text_and_no_other(texts, language):
    assert set(read_catalogue(language)) == set(texts)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_forms_and_placeholders_of_its_text(texts, language):
    for text, forms in read_catalogue(language).items():
        assert placeholders(forms) == placeholders(texts[text]), text


@pytest.mark.parametrize("script", [path for path in assets().files if path.startswith("js/pages/")])
def test_a_page_carries_the_texts_of_its_own_scripts_and_not_all(script):
    whole = read_catalogue("fr")
    carried = catalogue_of(whole, script)
    for module in linked(script).first_lines:
        found = extract("javascript", BytesIO(assets().files[module].body), KEYWORDS, options=SCRIPTS)
        assert {text if isinstance(text, str) else text[0] for _, text, _, _ in found} <= set(carried)
    assert len(carried) < len(whole) / 2


def test_french_punctuation_never_starts_a_line():
    forms = [form for forms in read_catalogue("fr").values() for form in forms]
    assert [form for form in forms if re.search(r"(?<!\xa0)[:;!?]|'", form)] == []


def test_every_refusal_has_its_sentence():
    explained = re.findall(r"^  (\w+): \(", (PAGES / "static/js/text/refusals.js").read_text("utf-8"), re.M)
    assert set(explained) == {*get_args(Code), "unavailable"}
