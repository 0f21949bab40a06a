"""Rendering a page in the visitor's language, under a strict content security policy."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Request, Response
from msgspec import to_builtins

from lettrine.lexicons.drafts import MAX_LIST_BYTES
from lettrine.messages.sizes import MAX_PASSWORD, MAX_UPLOAD_BYTES, MIN_PASSWORD
from lettrine.rules.board import PREMIUMS
from lettrine.rules.clock import OVERTIME_POINTS
from lettrine.rules.duplicate.variants import VARIANTS
from lettrine.rules.presets import PRESETS
from lettrine.rules.tiles import TILE_SETS, Language
from lettrine.web import bundles
from lettrine.web.assets import assets
from lettrine.web.content import Content
from lettrine.web.languages import COOKIE, LANGUAGES, SOURCE, choose_language, read_catalogue
from lettrine.web.lessons import lessons

_TEMPLATES = Path(__file__).parent / "templates"
_NO_PAGES = {"base", "parts"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding, Accept-Language, Cookie",
}


def render(request: Request[Any, Any, Any], template: str, status: int = 200) -> Response[bytes]:
    language = choose_language(request.cookies.get(COOKIE), request.headers.get("Accept-Language", ""))
    return _shell(template, language).respond(request, {**_HEADERS, "Content-Language": language}, status)


@cache
def templates(language: Language) -> Environment:
    catalogue = read_catalogue(language)
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals.update(
        _=lambda text, **values: catalogue.get(text, [text])[0].format(**values),
        language=language,
        languages=LANGUAGES,
        catalogue_of=partial(catalogue_of, catalogue),
        lessons=lessons(language),
        assets=assets(),
        presets=to_builtins(PRESETS),
        equipment=to_builtins(
            {"premiums": PREMIUMS, "tiles": TILE_SETS, "presets": PRESETS, "variants": VARIANTS}
        ),
        overtime_penalty=OVERTIME_POINTS,
        most_file_bytes=MAX_UPLOAD_BYTES,
        most_list_bytes=MAX_LIST_BYTES,
        shortest_password=MIN_PASSWORD,
        longest_password=MAX_PASSWORD,
    )
    return environment


def catalogue_of(catalogue: dict[str, list[str]], script: str) -> dict[str, list[str]]:
    """Return the part of `catalogue` that a page's script can ask for."""
    source = bundles.linked(script).text
    return {text: forms for text, forms in catalogue.items() if f'"{text}"' in source}


def bundle(name: str) -> Content | None:
    """Return `PAGE.js`, `PAGE.js.map` or `PAGE.css`, if the template `PAGE.html` has such a file."""
    page, _, kind = name.partition(".")
    return _bundle(page, kind) if kind in ("js", "js.map", "css") and page in _pages() else None


@cache
def _pages() -> set[str]:
    return {path.stem for path in _TEMPLATES.glob("*.html")} - _NO_PAGES


@cache
def _bundle(page: str, kind: str) -> Content | None:
    declared = vars(templates(SOURCE).get_template(f"{page}.html").make_module({"page_name": page}))
    if kind == "css":
        return bundles.style_sheet(declared.get("styles", ()))
    if "script" not in declared:
        return None
    entry = declared["script"]
    return bundles.script(entry, f"{page}.js") if kind == "js" else bundles.source_map(entry)


@cache
def _shell(template: str, language: Language) -> Content:
    """A shell is the same for every game and every visitor, so it is rendered once."""
    page = templates(language).get_template(template).render(page_name=template.removesuffix(".html"))
    return Content(page.encode(), "text/html")
