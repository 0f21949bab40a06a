"""A request's class names the service that answers it and the type of its reply, so mypy checks both ends."""

from collections.abc import Awaitable, Callable
from enum import StrEnum, auto
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_args

from msgspec import Struct

Reply = TypeVar("Reply")


class Service(StrEnum):
    GATEWAY = auto()
    GAME = auto()
    DUPLICATE = auto()
    TOURNAMENTS = auto()
    DICTIONARY = auto()
    SCORING = auto()
    BAG = auto()
    MATCHMAKING = auto()
    RECORDS = auto()
    WORKERS = auto()


class Request(Struct, Generic[Reply], frozen=True, tag_field="type", gc=False):
    """A request subclasses its service's class below: `class ShowGame(GameRequest[View], tag=...)`."""

    service: ClassVar[Service]

    @classmethod
    def reply_type(cls) -> Any:
        (base,) = cls.__dict__["__orig_bases__"]
        return get_args(base)[0]

    @classmethod
    def answered_by(cls, answer: Callable[[Self, int], Awaitable[Reply] | Reply]) -> "Handler":
        """`answer` is given the request and the time at which it was sent. It may raise Refused.

        One that need not wait can return the reply itself, which spares a task.
        """
        return Handler(cls, answer)


class Handler(NamedTuple):
    request_type: type[Request[Any]]
    answer: Callable[[Any, int], Any]


class DictionaryRequest(Request[Reply], frozen=True):
    service = Service.DICTIONARY


class ScoringRequest(Request[Reply], frozen=True):
    service = Service.SCORING


class BagRequest(Request[Reply], frozen=True):
    service = Service.BAG


class GameRequest(Request[Reply], frozen=True):
    service = Service.GAME


class DuplicateRequest(Request[Reply], frozen=True):
    service = Service.DUPLICATE


class TournamentsRequest(Request[Reply], frozen=True):
    service = Service.TOURNAMENTS


class MatchmakingRequest(Request[Reply], frozen=True):
    service = Service.MATCHMAKING


class RecordsRequest(Request[Reply], frozen=True):
    service = Service.RECORDS


class WorkersRequest(Request[Reply], frozen=True):
    service = Service.WORKERS


class GatewayRequest(Request[Reply], frozen=True):
    service = Service.GATEWAY
