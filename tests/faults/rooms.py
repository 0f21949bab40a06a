"""Duplicate rooms under load, and what is held against them afterwards."""

import asyncio
import json
import time
from collections import Counter
from dataclasses import dataclass, field

from tests.faults.line import Line
from tests.faults.player import RETRY_SECONDS, Refusal
from tests.faults.sitting import WAYS
from tests.support.room_api import answer, short_moves

ROUND_SECONDS = 12
ENDINGS = ("time", "finals", "organiser", "finals")
"""How each round is meant to close. The room is then ended. One with no clock leaves out the first."""
SLACK_SECONDS = 1


@dataclass
class PlayedRoom:
    """`sent` has, by round and player, each answer's id and whether it was acknowledged.

    By the test's clock, the first round opened after `began`, and closed before `first_closed`.
    """

    game: str
    began: float = 0
    first_closed: float = float("inf")
    sent: dict = field(default_factory=dict)
    heard: list = field(default_factory=list)

    @property
    def acknowledged(self):
        return sum(sum(answers.values()) for answers in self.sent.values())


async def play_a_room(load, random, guests):
    """The first of `guests` organises it. The last joins after the start."""
    # The first room has a clock, for the runs that need one at once.
    is_timed = not load.ledger.rooms or random.random() < 0.5
    organiser, terms = guests[0], {"lexicon": "en", "seconds": ROUND_SECONDS if is_timed else None}
    async with asyncio.timeout(load.patience):
        played = PlayedRoom((await organiser.insist("POST", "/duplicates", terms))["id"])
    load.ledger.rooms.append(played)
    path, lines = (
        f"/duplicates/{played.game}",
        [Line(each, played, load.ledger, "duplicates") for each in guests],
    )
    running = [asyncio.create_task(line.run()) for line in lines]
    try:
        async with asyncio.timeout(load.patience):
            for guest in guests[:-1]:
                await guest.insist("POST", f"{path}/join", {"nonce": f"n{random.randrange(10**9)}"})
            played.began = time.monotonic()
            await organiser.insist("POST", f"{path}/start")
            await guests[-1].insist("POST", f"{path}/join", {})
            await _wait_for_the_first_rack(played, organiser)
        for number, ending in enumerate(ENDINGS if is_timed else ENDINGS[1:], 1):
            async with asyncio.timeout(load.patience):
                await _play_round(load, random, played, list(zip(guests, lines, strict=True)), number, ending)
        async with asyncio.timeout(load.patience):
            await organiser.insist("POST", f"{path}/end")
            for line in lines:
                await line.until(lambda line=line: line.over)
    except Refusal as refusal:
        load.ledger.find("refused", played.game, str(refusal))
    except TimeoutError:
        load.ledger.find("stuck round", played.game, f"no progress for {load.patience} s")
    finally:
        for task in running:
            task.cancel()


async def _wait_for_the_first_rack(played, organiser):
    """The wait for its top is no time to think, so `began` moves up to the last look that found none."""
    while True:
        asked = time.monotonic()
        view = await organiser.insist("GET", f"/duplicates/{played.game}")
        if view["rounds_closed"] or view["stage"] not in ("starting", "between"):
            return
        played.began = asked
        await asyncio.sleep(RETRY_SECONDS)


async def _play_round(load, random, played, seated, number, ending):
    (organiser, line), path = seated[0], f"/duplicates/{played.game}"

    async def answer_twice(guest, own_line, moves):
        for final in (False, ending == "finals"):
            await load.think(random)
            if moves or final:
                sent = answer(number, random.choice(moves)[1] if moves else [], final=final)
                await _send(random, played, guest, own_line, sent)

    await line.until(lambda: _has_reached(line, number, "open"))
    view = await organiser.insist("GET", path)
    if (view["round"], view["stage"]) == (number, "open"):
        moves = await asyncio.to_thread(short_moves, view)
        await asyncio.gather(*[answer_twice(*each, moves) for each in seated])
    if ending == "organiser":
        await organiser.insist("POST", f"{path}/close", {"round": number})
    await line.until(lambda: _has_reached(line, number, "closing"))
    played.first_closed = min(played.first_closed, time.monotonic())


def _has_reached(line, number, stage):
    last = line.standing
    if last.get("round") != number:
        return last.get("round", 0) > number
    return last["stage"] in (stage, "closing") or last["type"] == "round_closed"


async def _send(random, played, guest, line, sent):
    """Send an answer until it is acknowledged, or refused as late."""
    outcomes = played.sent.setdefault((sent["round"], guest.id), {})
    outcomes[sent["id"]], ways = False, random.choice(WAYS)

    def attempt(way):
        path = f"/duplicates/{played.game}/answers"
        return line.attempt(sent) if way == "socket" else guest.attempt("POST", path, sent)

    while not any(replies := await asyncio.gather(*map(attempt, ways), return_exceptions=True)):  # noqa: ASYNC110
        await asyncio.sleep(RETRY_SECONDS)
    for reply in replies:
        if isinstance(reply, Exception) and "round_closed" not in str(reply):
            raise reply
    outcomes[sent["id"]] = any(isinstance(reply, dict) for reply in replies)


def findings_in(ledger, played, texts):
    """Yield the kind and the detail of all that is wrong with a room's log."""
    events = [json.loads(text) for text in texts]
    closes = [event for event in events if event["type"] == "round_closed"]
    for number, count in Counter(event["round"] for event in closes).items():
        if count > 1:
            yield "closed twice", f"round {number} closed {count} times"
    counted = {
        (event["round"], player): id
        for event in closes
        for each in event["answers"]
        for player, id in each["players"].items()
    }
    for key, outcomes in played.sent.items():
        # An answer that was refused as late may yet have got through at an earlier attempt.
        acknowledged = [place for place, outcome in enumerate(outcomes.values()) if outcome]
        if acknowledged and counted.get(key) not in list(outcomes)[acknowledged[-1] :]:
            yield "lost answer", f"round {key[0]} has {counted.get(key)} for {key[1]}, who sent {outcomes}"
    first = next((event for event in events if event["type"] == "answers_stopped"), {})
    had = ledger.time_to_answer(played.began, played.first_closed)
    if first.get("reason") == "time" and had < ROUND_SECONDS - SLACK_SECONDS:
        yield "short round", f"its players had at most {had:.1f} s of {ROUND_SECONDS}"
    if not events or events[-1]["type"] != "room_ended":
        yield "stuck round", "its log has no end"
