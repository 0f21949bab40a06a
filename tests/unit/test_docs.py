import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
FOLDERS = (".ci", "deploy", "docs", "requirements", "scripts", "services", "shared", "tests")
SOURCE_SUFFIXES = (".css", ".html", ".js", ".lua", ".md", ".po", ".py", ".toml", ".yml")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Yield each local link's file and anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def named_paths(text):
    """Return the code spans that start in one of the repository's folders, or name a source file."""
    spans = [span for span in re.findall(r"`([^`\n]+)`", text) if re.fullmatch(r"[\w./*-]+", span)]
    in_a_folder = tuple(f"{folder}/" for folder in FOLDERS)
    return [span for span in spans if span.startswith(in_a_folder) or span.endswith(SOURCE_SUFFIXES)]


def exists(path):
    """A path starts at the root, and NAME in it stands for any name. A bare file name can be anywhere."""
    if any(ROOT.glob(path.replace("NAME", "*"))):
        return True
    return "/" not in path and any(any((ROOT / folder).rglob(path)) for folder in FOLDERS)


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


@each_page
def test_every_path_that_a_page_names_exists(page):
    assert [path for path in named_paths(prose(page)) if not exists(path)] == []


def test_a_path_that_is_gone_or_partial_is_noticed():
    text = "`tests/unit/`, `conftest.py`, `lexicons/lists/`, `tests/gone/`, `gone.py`, `unit/test_docs.py`"
    missing = [path for path in named_paths(text) if not exists(path)]
    assert missing == ["tests/gone/", "gone.py", "unit/test_docs.py"]


def test_the_readme_links_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links(README)}
