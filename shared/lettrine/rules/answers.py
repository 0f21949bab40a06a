"""The answer to each question, computed on the spot: by the services, and again by an audit."""

from collections.abc import Container
from typing import overload

from lettrine.rules import bag
from lettrine.rules.bag import Dealt
from lettrine.rules.questions import (
    CheckWords,
    Deal,
    Draw,
    Drawn,
    InvalidWords,
    RackValues,
    Reveal,
    Revealed,
    ScoreMove,
    ValueRacks,
)
from lettrine.rules.score import MoveScore, rack_value, score_move


def from_lexicon(question: CheckWords, lexicon: Container[str]) -> InvalidWords:
    return InvalidWords(tuple([word for word in question.words if word not in lexicon]))


@overload
def from_values(question: ScoreMove) -> MoveScore: ...
@overload
def from_values(question: ValueRacks) -> RackValues: ...
def from_values(question: ScoreMove | ValueRacks) -> MoveScore | RackValues:
    match question:
        case ScoreMove():
            return score_move(question.words, question.values, question.premiums, question.seven_tile_bonus)
        case ValueRacks():
            return RackValues(tuple(rack_value(rack, question.values) for rack in question.racks))


@overload
def from_seed(question: Draw, seed: bytes) -> Drawn: ...
@overload
def from_seed(question: Deal, seed: bytes) -> Dealt: ...
@overload
def from_seed(question: Reveal, seed: bytes) -> Revealed: ...
def from_seed(question: Draw | Deal | Reveal, seed: bytes) -> Drawn | Dealt | Revealed:
    match question:
        case Draw():
            key = bag.draw_key(seed, question.nonces)
            return Drawn(bag.draw(key, question.bag, question.drawn, question.wanted))
        case Deal():
            return bag.deal(bag.draw_key(seed, question.nonces), question.bag, len(question.nonces))
        case Reveal():
            return Revealed(seed.hex())
