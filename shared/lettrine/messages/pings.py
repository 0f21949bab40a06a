"""Asking whether the services that a turn needs can do their work."""

from lettrine.request import BagRequest, DictionaryRequest, ScoringRequest


class PingDictionary(DictionaryRequest[None], frozen=True, tag="ping"):
    pass


class PingScoring(ScoringRequest[None], frozen=True, tag="ping"):
    pass


class PingBag(BagRequest[None], frozen=True, tag="ping"):
    pass


async def answer_ping(_ping: object, _at: int) -> None:
    pass
