"""Lists that are paged by position: `after` so many rows, at most `limit`."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from litestar.params import QueryParameter

T = TypeVar("T")

MAX_PAGE = 100

After = Annotated[int, QueryParameter(ge=0, le=2**31)]
Limit = Annotated[int, QueryParameter(ge=1, le=MAX_PAGE)]


def page_of(found: Sequence[T], after: int, limit: int) -> tuple[list[T], int | None]:
    """Return a page and the `after` of the next, given the answer to a request for one row more."""
    return list(found[:limit]), after + limit if len(found) > limit else None
