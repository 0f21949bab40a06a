"""Storing an answer. It appends no event, so a thousand can come at once without racing."""

from msgspec.structs import replace

from lettrine.duplicate.commands import Commands
from lettrine.duplicate.progress import Progress
from lettrine.duplicate.rooms import RoomStore, put_entry, read_entry
from lettrine.errors import Refused
from lettrine.messages.room_views import OwnAnswer
from lettrine.messages.rooms import SendAnswer
from lettrine.room_model import entries
from lettrine.room_model.deadlines import is_time_up
from lettrine.room_model.history import RoomHistory
from lettrine.rules.duplicate.decide import check_takes_answer
from lettrine.rules.duplicate.judging import GivenAnswer
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.variants import check_placement


class Answers:
    def __init__(self, store: RoomStore, progress: Progress, commands: Commands) -> None:
        self._store = store
        self._progress = progress
        self._commands = commands

    async def take(self, sent: SendAnswer, at: int) -> OwnAnswer:
        """The last final answer is acknowledged once its round has closed, so its result can be read."""
        stored, is_last = OwnAnswer(sent.id, sent.round, sent.tiles, sent.final), False

        async def attempt(history: RoomHistory) -> RoomHistory:
            nonlocal stored, is_last
            room, read = history.room, await read_entry(self._store, history, sent.player)
            if room.stage == "over":
                check_takes_answer(room, sent.round, is_late=True, on_paper=False)
            entry = entries.check_sender(room, sent, read.entry)
            if sent.round == room.position.round and entry.holds(sent):
                # It is stored again, so that it too waits for a replica.
                entry = entries.with_repeat(room, entry, sent)
            else:
                check_takes_answer(room, sent.round, await self._is_late(history, at), entry.entrant.paper)
                answer = entries.answer_of(room, sent, await self._checked(room, sent))
                entry = entries.with_answer(entry, answer, at)
            is_last = (await put_entry(self._store, history, read, entry)).are_all_final
            stored = entry.answer if entry.answer and entry.answer.id == sent.id else stored
            return history

        history = await self._store.change(
            sent.room, attempt, lambda each: entries.is_recorded(each.room, sent)
        )
        if is_last:
            await self._commands.stop_answers(sent.room, sent.round, at)
        elif history.room.setup.topping and entries.is_recorded(history.room, sent):
            return replace(stored, score=history.room.rounds[sent.round - 1].answer_of[sent.player].score)
        return stored

    async def _is_late(self, history: RoomHistory, at: int) -> bool:
        if at >= (history.room.day_ends_at or at + 1):
            return True
        # Outages can only put the end off, so they need not be read before it.
        return is_time_up(history, at, ()) and is_time_up(
            history, at, await self._store.outages.up_to(history.stream, at)
        )

    async def _checked(self, room: Room, sent: SendAnswer) -> int | None:
        """Refuse what the room refuses at once. Return the answer's score if its player may know it."""
        if not sent.tiles and sent.final:
            return 0 if room.setup.topping else None
        check_placement(room.variant, room.position.board, room.position.rack, sent.tiles)
        if not (room.setup.checked or room.setup.topping):
            return None
        (answer,) = await self._progress.judged(room, {sent.player: GivenAnswer(sent.id, sent.tiles)})
        if answer.invalid_words:
            detail = f"Not in the word list: {', '.join(answer.invalid_words)}."
            raise Refused("invalid_words", detail, answer.invalid_words)
        return answer.score if room.setup.topping else None
