"""Requests that are sent again, and a socket that is opened again, until the server answers."""

import json
import random
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import Any

import httpx
import msgspec
from websockets import WebSocketException
from websockets.sync.client import connect

from lettrine.client.errors import Refused, Unavailable

LONGEST_PAUSE_SECONDS = 2
LASTING_SECONDS = 5
_PASSING_STATUSES = (429, 502, 503, 504)
_PASSING_CODES = ("unavailable", "rate_limited")


class Patience:
    """Pauses that grow, until `seconds` have passed since the first."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._pause = 0.1
        self._until: float | None = None

    def wait(self, cause: str, at_least: float = 0) -> None:
        self._until = self._until or time.monotonic() + self._seconds
        pause = max(at_least, random.uniform(0.5, 1) * self._pause)
        if time.monotonic() + pause > self._until:
            raise Unavailable(f"The server did not answer in {self._seconds:g} s: {cause}")
        time.sleep(pause)
        self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)


class Link:
    def __init__(self, url: str, token: str | None, patience: float) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError(f"{url!r} is not a server's address, such as http://127.0.0.1:8000")
        self.token = token
        self._api = f"{url.rstrip('/')}/api/v1"
        self._patience = patience
        self._http = httpx.Client(timeout=15)

    def close(self) -> None:
        self._http.close()

    def request(self, method: str, path: str, body: object = None, key: str | None = None) -> bytes:
        """`key` makes a creation safe to repeat. A `body` of bytes is a file, and is sent as it is."""
        patience = Patience(self._patience)
        content = body if body is None or isinstance(body, bytes) else msgspec.json.encode(body)
        headers = (
            self._headers() | {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
        )
        while True:
            try:
                answer = self._http.request(method, self._api + path, content=content, headers=headers)
            except httpx.TransportError as error:
                patience.wait(str(error))
                continue
            if answer.is_success:
                return answer.content
            if answer.status_code not in _PASSING_STATUSES:
                raise _refusal(answer.content, f"HTTP {answer.status_code}")
            wait = answer.headers.get("Retry-After", "") if answer.status_code == 429 else ""
            patience.wait(f"HTTP {answer.status_code}", int(wait) if wait.isdigit() else 0)

    def events(self, path: str, after: int) -> Generator[dict[str, Any], None, None]:
        """Yield the events at `path` after `after` for ever. If the server has lost some, start over."""
        tip = ""
        with closing(self.frames(lambda: f"{path}/live?after={after}&hash={tip}")) as frames:
            for frame in frames:
                if "version" in frame:
                    after, tip = frame["version"], frame["hash"]
                    yield frame
                elif frame["type"] == "resync":
                    after, tip = 0, ""

    def frames(
        self, path: Callable[[], str], silence: float | None = None
    ) -> Generator[dict[str, Any], None, None]:
        """Yield a socket's frames for ever. `path` is asked again each time that the socket is opened.

        After `silence` seconds with no frame, yield one whose type is "silence".
        """
        patience = Patience(self._patience)
        while True:
            opened = 0.0
            with (
                suppress(OSError, WebSocketException),
                connect(
                    self._api.replace("http", "ws", 1) + path(), additional_headers=self._headers()
                ) as socket,
            ):
                opened = time.monotonic()
                while True:
                    try:
                        text = socket.recv(silence)
                    except TimeoutError:
                        yield {"type": "silence"}
                        continue
                    frame = json.loads(text)
                    if frame["type"] != "refused":
                        yield frame
                    elif frame["code"] not in _PASSING_CODES:
                        raise _refusal(text, "the socket was refused")
            # A server that cannot serve a socket opens it all the same, to say why.
            if opened and time.monotonic() - opened > LASTING_SECONDS:
                patience = Patience(self._patience)
            patience.wait("the socket does not stay open")

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}


def _refusal(problem: bytes | str, otherwise: str) -> Refused:
    try:
        found = json.loads(problem)
        return Refused(found["code"], found["detail"], tuple(found.get("words", ())))
    except (ValueError, LookupError, TypeError):
        return Refused("unknown", otherwise)
