"""The comparison of OpenAPI documents, tried on changes to a real one."""

import json

import pytest

from tests.support.release.files import FIXTURES, read_json
from tests.support.release.openapi import openapi_breaks

DOCUMENT = FIXTURES / "release-fa683d7" / "openapi.json.xz"
GONE = object()
TEXT = {"type": "string"}
HISTORY = ("paths", "/api/v1/players/{id}/games", "get")
TURNS = ("paths", "/api/v1/games/{id}/turns", "post", "requestBody", "content", "application/json", "schema")


def schema(*path):
    return ("components", "schemas", *path)


def field(name, *path):
    return schema(name, "properties", *path)


def breaks_after(path, value):
    """Set one place in the document. A list's place may be a slice."""
    place = changed = read_json(DOCUMENT)
    for key in path[:-1]:
        place = place[key]
    if value is GONE:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    return openapi_breaks(read_json(DOCUMENT), changed)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (HISTORY, GONE, "GET /api/v1/players/{id}/games is gone"),
        ((*HISTORY, "responses", "404"), GONE, "404 is gone"),
        ((*HISTORY, "parameters", 1), GONE, "query.before is gone"),
        ((*HISTORY, "parameters", 1, "required"), True, "query.before is now required"),
        ((*HISTORY, "parameters", 2, "schema", "maximum"), 50, "stricter maximum"),
        ((*TURNS, "oneOf", 1), GONE, "can no longer be object:swap"),
        (field("PlayerView", "score"), GONE, "PlayerView.score is gone"),
        (field("SeenMoved", "score"), TEXT, "SeenMoved.score can no longer be integer"),
        (field("View", "bag"), {"type": ["integer", "null"]}, "View.bag can now be null"),
        (field("View", "board", "items"), {"type": "array"}, "View.board[] can no longer be string"),
        (field("View", "status", "enum", 0), "open", "View.status can no longer be 'waiting'"),
        (schema("PlayerView", "required"), [], "PlayerView.score can now be missing"),
        (schema("NewGame", "required"), ["lexicon"], "NewGame.lexicon is now required"),
        (field("NewGame", "lexicon", "default"), "fr", "NewGame.lexicon has another default"),
        (field("NewGame", "seed"), TEXT, "NewGame.seed can no longer be null"),
    ],
)
def test_a_change_that_would_break_a_program_is_found(path, value, said):
    assert any(said in each for each in breaks_after(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/api/v1/new"), {"get": {"responses": {}}}),
        ((*HISTORY, "responses", "409"), {}),
        ((*HISTORY, "parameters", slice(0, 0)), [{"name": "new", "in": "query", "schema": TEXT}]),
        ((*HISTORY, "parameters", 2, "schema", "maximum"), 500),
        (field("View", "new"), TEXT),
        (field("NewGame", "new"), TEXT),
        (field("View", "origin", "enum", slice(0, 0)), ["new"]),
        (
            field("Events", "events", "items", "oneOf", slice(0, 0)),
            [{"type": "object", "properties": {"type": {"const": "new"}}}],
        ),
    ],
)
def test_an_addition_is_allowed(path, value):
    assert breaks_after(path, value) == []


def test_a_renamed_schema_is_found():
    renamed = json.loads(json.dumps(read_json(DOCUMENT)).replace('Counts"', 'Totals"'))

    assert openapi_breaks(read_json(DOCUMENT), renamed) == ["the schema Counts is gone"]
