"""A copy of a pass-and-play game's tokens, in a cookie.

Safari erases what scripts have stored after seven days without a visit, but not the cookies that a
server has set. The server keeps nothing here: it only gives a browser back what that browser gave it.
"""

from typing import Annotated, Any

from litestar import Request, Response, delete, get, put
from litestar.datastructures import Cookie
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from lettrine.messages.ids import checked_game_id

_ADDRESS = "/games/{game_id:str}/seats"
_COOKIE = "seats"
_SEPARATOR = "."
_SECONDS = 400 * 24 * 3600
"""As long as a token lasts, and the longest that browsers allow."""

Token = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,128}\Z")]


class Seats(Struct, frozen=True):
    tokens: Annotated[list[Token], Meta(max_length=4)]


@get(_ADDRESS)
async def show_seats(request: Request[Any, Any, Any], game_id: FromPath[str]) -> Response[Seats]:
    kept = request.cookies.get(_COOKIE)
    return Response(Seats(kept.split(_SEPARATOR) if kept else []), headers={"Cache-Control": "no-store"})


# A page of another site can send neither PUT nor DELETE, since nothing here allows it by CORS.
@put(_ADDRESS, status_code=204)
async def keep_seats(
    request: Request[Any, Any, Any], game_id: FromPath[str], data: JSONBody[Seats]
) -> Response[None]:
    return Response(None, cookies=[_cookie(request, game_id, _SEPARATOR.join(data.tokens), _SECONDS)])


@delete(_ADDRESS)
async def forget_seats(request: Request[Any, Any, Any], game_id: FromPath[str]) -> Response[None]:
    return Response(None, cookies=[_cookie(request, game_id, "", 0)])


def _cookie(request: Request[Any, Any, Any], game_id: str, value: str, seconds: int) -> Cookie:
    """Its path keeps it to one game, and out of every other request."""
    return Cookie(
        _COOKIE,
        value=value,
        path=f"/games/{checked_game_id(game_id)}/seats",
        max_age=seconds,
        httponly=True,
        samesite="strict",
        secure=request.headers.get("origin", "").startswith("https:"),
    )


ROUTES = (show_seats, keep_seats, forget_seats)
