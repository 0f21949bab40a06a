"""The addresses of the pages and of their files."""

from typing import Any
from urllib.parse import quote, urlencode

from litestar import Request, Response, Router, route
from litestar.datastructures import Cookie
from litestar.params import FromPath
from litestar.types import ControllerRouterHandler

from lettrine.web import shared_seats
from lettrine.web.assets import BUNDLES, assets
from lettrine.web.languages import COOKIE, LANGUAGES
from lettrine.web.shell import bundle, render, templates

_YEAR = 365 * 24 * 3600
_FIXED_PAGES = {
    "/": "home.html",
    "/replay": "file.html",
    "/rules": "rules.html",
    "/sign-in": "sign_in.html",
    "/sign-up": "sign_up.html",
    "/account": "account.html",
    "/devices": "devices.html",
    "/operator": "operator.html",
    "/settings": "settings.html",
    "/leaderboards": "leaderboards.html",
    "/duplicates": "duplicates.html",
    "/tournaments": "tournaments.html",
    "/clubs": "clubs.html",
    "/study": "study.html",
    "/analysis": "analysis.html",
    "/puzzles": "puzzles.html",
    "/words": "words.html",
    "/training": "training.html",
}
_ROOM_PAGES = {"": "room.html", "/projector": "projector.html", "/replay": "room_replay.html"}


def page_routes() -> list[ControllerRouterHandler]:
    """Return the routes to mount at the root, having read the files and catalogues that they serve."""
    for language in LANGUAGES:
        templates(language)
    handlers = [game_page, replay_page, player_page, static_file, *map(_fixed_page, _FIXED_PAGES)]
    handlers += [tournament_page, club_page, puzzle_page, entered_game_page, *map(_room_page, _ROOM_PAGES)]
    return [Router("/", route_handlers=[*handlers, *shared_seats.ROUTES], include_in_schema=False)]


def not_found_page(request: Request[Any, Any, Any]) -> Response[bytes]:
    return render(request, "not_found.html", status=404)


def _fixed_page(address: str) -> ControllerRouterHandler:
    @route(address, http_method=["GET", "HEAD"])
    async def fixed_page(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _page(request, _FIXED_PAGES[address], address)

    return fixed_page


@route("/games/{game_id:str}", http_method=["GET", "HEAD"])
async def game_page(request: Request[Any, Any, Any], game_id: FromPath[str]) -> Response[bytes]:
    return _page(request, "game.html", f"/games/{quote(game_id, safe='')}")


@route("/games/{game_id:str}/replay", http_method=["GET", "HEAD"])
async def replay_page(request: Request[Any, Any, Any], game_id: FromPath[str]) -> Response[bytes]:
    return _page(request, "replay.html", f"/games/{quote(game_id, safe='')}/replay")


def _room_page(ending: str) -> ControllerRouterHandler:
    @route(f"/duplicates/{{room_id:str}}{ending}", http_method=["GET", "HEAD"])
    async def room_page(request: Request[Any, Any, Any], room_id: FromPath[str]) -> Response[bytes]:
        return _page(request, _ROOM_PAGES[ending], f"/duplicates/{quote(room_id, safe='')}{ending}")

    return room_page


@route("/players/{player_id:str}", http_method=["GET", "HEAD"])
async def player_page(request: Request[Any, Any, Any], player_id: FromPath[str]) -> Response[bytes]:
    return _page(request, "player.html", f"/players/{quote(player_id, safe='')}")


@route("/tournaments/{tournament_id:str}", http_method=["GET", "HEAD"])
async def tournament_page(request: Request[Any, Any, Any], tournament_id: FromPath[str]) -> Response[bytes]:
    return _page(request, "tournament.html", f"/tournaments/{quote(tournament_id, safe='')}")


@route("/clubs/{club_id:str}", http_method=["GET", "HEAD"])
async def club_page(request: Request[Any, Any, Any], club_id: FromPath[str]) -> Response[bytes]:
    # A change of language must not lose the code by which the visitor can join.
    code = request.query_params.get("code")
    query = f"?{urlencode({'code': code})}" if code else ""
    return _page(request, "club.html", f"/clubs/{quote(club_id, safe='')}{query}")


@route("/puzzles/{puzzle_id:str}", http_method=["GET", "HEAD"])
async def puzzle_page(request: Request[Any, Any, Any], puzzle_id: FromPath[str]) -> Response[bytes]:
    return _page(request, "puzzles.html", f"/puzzles/{quote(puzzle_id, safe='')}")


@route("/entered-games/{game_id:str}", http_method=["GET", "HEAD"])
async def entered_game_page(request: Request[Any, Any, Any], game_id: FromPath[str]) -> Response[bytes]:
    return _page(request, "entered_game.html", f"/entered-games/{quote(game_id, safe='')}")


@route("/static/{version:str}/{path:path}", http_method=["GET", "HEAD"])
async def static_file(
    request: Request[Any, Any, Any], version: FromPath[str], path: FromPath[str]
) -> Response[bytes]:
    path = path.lstrip("/")
    file = bundle(path.removeprefix(BUNDLES)) if path.startswith(BUNDLES) else assets().files.get(path)
    if file is None:
        return not_found_page(request)
    # During an upgrade a replica may be asked for another release's file, which must not be kept.
    keep = f"public, max-age={_YEAR}, immutable" if version == assets().version else "no-cache"
    return file.respond(request, {"Cache-Control": keep})


def _page(request: Request[Any, Any, Any], template: str, address: str) -> Response[bytes]:
    """Render a page; or, for `?language=`, remember that choice and go back to the bare address."""
    chosen = request.query_params.get("language")
    if chosen not in LANGUAGES:
        return render(request, template)
    cookie = Cookie(COOKIE, value=chosen, max_age=_YEAR, httponly=True, samesite="lax")
    return Response(
        b"", status_code=303, headers={"Location": address}, cookies=[cookie], media_type="text/plain"
    )
