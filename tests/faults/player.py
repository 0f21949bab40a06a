"""A player who does as the API asks: a request with no known outcome is sent again, unchanged."""

import asyncio

import httpx

RETRY_SECONDS = 0.1


class Refusal(Exception):
    """The server has said no, and means it."""


class Player:
    def __init__(self, http):
        self.http = http
        self.headers = {}

    async def sign_in(self, path, body):
        made = await self.insist("POST", path, body)
        self.id, self.headers = made["id"], {"Authorization": f"Bearer {made['token']}"}
        return self

    async def attempt(self, method, path, body=None):
        """Return the answer, or None if the outcome is unknown."""
        try:
            answer = await self.http.request(method, path, json=body, headers=self.headers)
        except httpx.TransportError:
            return None
        if answer.status_code == 503:
            return None
        if answer.is_error:
            raise Refusal(f"{method} {path}: {answer.status_code} {answer.text}")
        return answer.json()

    async def insist(self, method, path, body=None):
        while (answer := await self.attempt(method, path, body)) is None:  # noqa: ASYNC110
            await asyncio.sleep(RETRY_SECONDS)
        return answer
