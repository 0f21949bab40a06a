"""Reading what players send: strictly, and in the same way over HTTP and sockets."""

import asyncio
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from litestar import Request, Response
from litestar.datastructures import State
from litestar.exceptions import InternalServerException

from lettrine.errors import Refused

UserT = TypeVar("UserT")

MAX_BODY_BYTES = 16 * 1024
MAX_CAUSE = 200
BODY_SECONDS = 30


def read_json(body: bytes, shape: Any) -> Any:
    """Return `body` as a `shape`, or refuse it with the cause."""
    try:
        return _decoder(shape).decode(body)
    except UnicodeError:
        raise Refused("invalid_request", "Send JSON, in UTF-8.") from None
    except RecursionError:
        raise Refused("invalid_request", "This JSON is nested too deeply.") from None
    except ValueError as error:
        raise Refused("invalid_request", f"{str(error)[:MAX_CAUSE]}.") from None


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def ready_json(body: bytes) -> Response[Any]:
    """Answer with JSON that is encoded already. The route's own annotation gives OpenAPI its shape."""
    return Response(body, media_type="application/json")


class Call(Request[UserT, None, State], Generic[UserT]):
    """A request whose `user` is what its guard found. Litestar alone would take "7" for 7."""

    async def body(self) -> bytes:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await super().body()
        except (TimeoutError, InternalServerException):
            raise Refused("invalid_request", "The body did not arrive whole.") from None
        if not body and (field := self.route_handler.parsed_data_field) and field.is_required:
            raise Refused("invalid_request", "Send a JSON body.")
        return body

    async def json(self) -> Any:
        field = self.route_handler.parsed_data_field
        return read_json(await self.body(), field.annotation if field else Any)
