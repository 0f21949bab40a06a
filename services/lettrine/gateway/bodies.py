"""Reading what players send: strictly, and in the same way over HTTP and sockets."""

from typing import Any, Generic, TypeVar

import msgspec
from litestar import Request
from litestar.datastructures import State

from lettrine.rules.refusal import Refused

UserT = TypeVar("UserT")

MAX_CAUSE = 200


def read_json(body: bytes | str, shape: Any) -> Any:
    """Return `body` as a `shape`, or refuse it with the cause."""
    try:
        return msgspec.json.decode(body, type=shape)
    except UnicodeError:
        raise Refused("invalid_request", "Send JSON, in UTF-8.") from None
    except RecursionError:
        raise Refused("invalid_request", "This JSON is nested too deeply.") from None
    except ValueError as error:
        raise Refused("invalid_request", f"{str(error)[:MAX_CAUSE]}.") from None


class Call(Request[UserT, None, State], Generic[UserT]):
    """A request whose `user` is what its guard found. Litestar alone would take "7" for 7."""

    async def json(self) -> Any:
        field = self.route_handler.parsed_data_field
        return read_json(await self.body(), field.annotation if field else Any)
