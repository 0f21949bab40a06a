"""Fetching a record from a server that is not trusted: over HTTP only, and only so much for so long."""

import re
from concurrent.futures import Future
from http.client import HTTPException, HTTPResponse
from threading import Thread
from typing import IO, Any
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit, urlunsplit

import msgspec

from lettrine.formats.unreadable import MAX_FILE_BYTES, Unreadable, check_size

PATIENCE_SECONDS = 30.0

_PROBLEM_BYTES = 16_384
_GAME = re.compile(
    r"(?P<site>.*?)(?:/api/v1)?/(?P<kind>games|duplicates)/(?P<game>[\w-]+)(?:/log|/replay)?/?"
)


class _Problem(msgspec.Struct):
    detail: str


class _Redirects(request.HTTPRedirectHandler):
    def redirect_request(self, req: request.Request, fp: IO[bytes], *more: Any) -> request.Request | None:
        # The base class would read the body, however long.
        fp.close()
        return super().redirect_request(req, fp, *more)


def download(url: str) -> tuple[bytes, str | None]:
    """Return the record at `url`, and the id of the game or room if the address names one."""
    outcome: Future[tuple[bytes, str | None]] = Future()

    def fetch() -> None:
        try:
            address, game = _record_address(url)
            outcome.set_result((_get(address), game))
        except Unreadable as error:
            outcome.set_exception(error)
        except (OSError, HTTPException, ValueError, OverflowError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            outcome.set_exception(Unreadable(f"the address cannot be fetched: {cause}"))

    # A socket's own timeout is for each read, so it never stops a server that drips bytes.
    Thread(target=fetch, daemon=True).start()
    try:
        return outcome.result(PATIENCE_SECONDS)
    except TimeoutError:
        raise Unreadable(f"the server did not finish answering in {PATIENCE_SECONDS:g} seconds") from None


def _record_address(url: str) -> tuple[str, str | None]:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        raise Unreadable("only http and https addresses can be fetched")
    if found := _GAME.fullmatch(parts.path):
        path = f"{found['site']}/api/v1/{found['kind']}/{found['game']}/log"
        return urlunsplit((parts.scheme, parts.netloc, path, "", "")), found["game"]
    return url, None


def _get(url: str) -> bytes:
    try:
        response: HTTPResponse = _opener().open(url, timeout=2 * PATIENCE_SECONDS)
    except HTTPError as error:
        with error:
            raise Unreadable(f"the server answered {error.code}: {_detail(error)}") from None
    with response:
        check_size(response.length or 0)
        data = response.read(MAX_FILE_BYTES + 1)
        check_size(len(data))
        if response.length:
            raise Unreadable("the download broke off: try again")
    return data


def _opener() -> request.OpenerDirector:
    """Unlike the default one, it cannot be redirected to FTP."""
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler(),
        request.HTTPHandler(),
        request.HTTPSHandler(),
        request.UnknownHandler(),
        _Redirects(),
        request.HTTPErrorProcessor(),
        request.HTTPDefaultErrorHandler(),
    ):
        opener.add_handler(handler)
    return opener


def _detail(error: HTTPError) -> str:
    try:
        return msgspec.json.decode(error.read(_PROBLEM_BYTES), type=_Problem).detail
    except (ValueError, RecursionError):
        return str(error.reason).partition("\n")[0]
