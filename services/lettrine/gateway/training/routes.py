"""Getting a drill, answering its questions, and the cards that this leaves."""

from typing import Annotated

from litestar import delete, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.turns import TurnId, storable_id
from lettrine.gateway.lexicons.routes import Short
from lettrine.gateway.training.limits import ANSWERS, DRILLS
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.finder.kinds import LONGEST_DRAW
from lettrine.lexicons.wordlist import SHORTEST
from lettrine.messages.dictionary import FindLexicon
from lettrine.messages.training import (
    AnswerQuestion,
    Deck,
    DeleteDeck,
    Drill,
    DrillKind,
    ListDecks,
    MakeDrill,
    Marked,
)

MOST_QUESTIONS = 50

Typed = Annotated[str, Meta(max_length=100)]


class DrillAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    """`words` are all that the player gave for a question's `letters`, in so many `milliseconds`."""

    id: TurnId
    letters: Typed
    words: Annotated[list[Typed], Meta(max_length=100)]
    milliseconds: Annotated[int, Meta(ge=0, lt=2**31)]


class Decks(Struct, frozen=True):
    decks: list[Deck]


@get("/lexicons/{name:str}/drill", guards=[guards.anyone], responses=problems(404))
async def show_drill(
    request: Call[str | None],
    name: Short,
    kind: FromQuery[DrillKind] = "probability",
    length: Annotated[int | None, QueryParameter(ge=SHORTEST, le=LONGEST_DRAW)] = None,
    after: After = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=MOST_QUESTIONS)] = 10,
) -> Drill:
    """Give sets of letters to find the anagrams of, with their answers. This stores nothing."""
    gateway = gateway_of(request)
    await gateway.rates.spend(DRILLS, request.user or guards.address_of(request))
    lexicon = await gateway.bus.ask(FindLexicon(name, request.user))
    return await gateway.bus.ask(MakeDrill(request.user, lexicon, kind, length, after, limit))


@post(
    "/lexicons/{name:str}/drill/answers",
    status_code=200,
    guards=[guards.player],
    responses=problems(404, 413),
)
async def answer_drill(request: Call[str], name: Short, data: JSONBody[DrillAnswer]) -> Marked:
    """Mark one question, and set when it comes back. Sending it again changes nothing."""
    gateway = gateway_of(request)
    await gateway.rates.spend(ANSWERS, request.user)
    lexicon = await gateway.bus.ask(FindLexicon(name, request.user))
    gateway.identities.renew(request.user, guards.token_of(request))
    return await gateway.bus.ask(
        AnswerQuestion(
            request.user, storable_id(data.id), lexicon, data.letters, data.words, data.milliseconds
        )
    )


@get("/me/training", guards=[guards.player], responses=problems())
async def list_decks(request: Call[str]) -> Decks:
    """Count the caller's cards, and those that are due, in each lexicon."""
    return Decks(await gateway_of(request).bus.ask(ListDecks(request.user)))


@delete("/me/training/{lexicon:str}", guards=[guards.player], responses=problems())
async def delete_deck(request: Call[str], lexicon: Short) -> None:
    """Forget the caller's cards in a lexicon, even one that they can no longer use."""
    await gateway_of(request).rates.spend(ANSWERS, request.user)
    await gateway_of(request).bus.ask(DeleteDeck(request.user, lexicon))


ROUTES = (show_drill, answer_drill, list_decks, delete_deck)
