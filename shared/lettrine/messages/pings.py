"""Asking whether the services that a turn or an answer needs can do their work."""

from lettrine.request import BagRequest, DictionaryRequest, ScoringRequest

PING_SECONDS = 1


class PingDictionary(DictionaryRequest[None], frozen=True, tag="ping"):
    pass


class PingScoring(ScoringRequest[None], frozen=True, tag="ping"):
    pass


class PingBag(BagRequest[None], frozen=True, tag="ping"):
    pass


def answer_ping(_ping: object, _at: int) -> None:
    pass
