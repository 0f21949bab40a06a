"""The record of operators' acts, and what all their routes share."""

from collections.abc import Iterable
from typing import Annotated

from litestar import get
from litestar.params import FromQuery
from msgspec import Meta, Struct
from msgspec.structs import replace

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.moderation.limits import ACTS, MAX_NOTE
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages.ids import checked_player_id
from lettrine.messages.moderation import ActKind, ListActs, OperatorAct, RecordAct
from lettrine.messages.names import checked_line


class Noted(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    note: Annotated[str, Meta(description=f"Why, in at most {MAX_NOTE} characters, for the record.")] = ""


class OperatorActs(Struct, frozen=True):
    acts: list[OperatorAct]
    next: int | None


@get("/operator/acts", guards=[guards.operator], responses=problems(404))
async def list_acts(
    request: Call[str], player: FromQuery[str | None] = None, after: After = 0, limit: Limit = 50
) -> OperatorActs:
    """List what operators have done, or done to one `player`, the latest first."""
    asked = ListActs(after, limit + 1, checked_player_id(player) if player else None)
    page, following = page_of(await gateway_of(request).bus.ask(asked), after, limit)
    names = await real_names(request, [each for act in page for each in (act.by, act.player)])
    named = [replace(act, by_name=names.get(act.by), player_name=names.get(act.player)) for act in page]
    return OperatorActs(named, following)


async def count_act(call: Call[str]) -> None:
    await gateway_of(call).rates.spend(ACTS, call.user)


async def record_act(call: Call[str], kind: ActKind, subject: str, detail: str = "", note: str = "") -> None:
    """For what the database does not do itself. Call it first, so that nothing is done unrecorded."""
    await count_act(call)
    await gateway_of(call).bus.ask(RecordAct(kind, call.user, subject=subject, detail=detail, note=note))


def note_in(data: Noted | None) -> str:
    line = " ".join(data.note.split()) if data else ""
    return line and checked_line(line, "A note", MAX_NOTE)


async def real_names(call: Call[str], players: Iterable[str | None]) -> dict[str | None, str]:
    """Return them by id, even for the banned. A player known to nobody goes by their id."""
    ids = [player for player in set(players) if player]
    found = await gateway_of(call).identities.unhidden(ids)
    return {player: found[player].name if player in found else player for player in ids}


ROUTES = (list_acts,)
