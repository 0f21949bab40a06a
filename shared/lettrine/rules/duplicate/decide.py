"""What the organiser may do, and when a player may join or answer."""

from lettrine.errors import Refused
from lettrine.rules.duplicate.events import AnswersStopped, RoomPaused, RoomResumed, StartCalled
from lettrine.rules.duplicate.orders import Close, End, Order, Pause, Resume, Start
from lettrine.rules.duplicate.room import Room

MAX_PAUSES = 500


def check_organiser(room: Room, player: str) -> None:
    if player != room.setup.organiser:
        raise Refused("forbidden", "Only the room's organiser can do this.")


def is_obeyed(room: Room, order: Order) -> bool:
    """Tell whether the room is already as `order` wants it, so that a repeat is harmless."""
    check_organiser(room, order.player)
    match order:
        case Start():
            return room.stage != "waiting"
        case Close():
            return order.round <= len(room.rounds) + (room.stage == "closing")
        case Pause():
            return room.paused_at is not None
        case Resume():
            return room.paused_at is None
        case End():
            return room.stage == "over"


def decide(
    room: Room, order: Start | Close | Pause | Resume, players: int
) -> StartCalled | AnswersStopped | RoomPaused | RoomResumed:
    """Return the event for an order that is not obeyed yet, or refuse it."""
    check_not_over(room)
    if isinstance(order, Start):
        if not players:
            raise Refused("too_early", "A room needs a player before it starts. Join it, or share its link.")
        return StartCalled()
    _check_started(room)
    match order:
        case Close():
            _check_opened(room, order.round)
            return AnswersStopped(order.round, "organiser")
        case Pause():
            if room.pauses >= MAX_PAUSES:
                raise Refused("forbidden", f"A room can be paused at most {MAX_PAUSES} times.")
            return RoomPaused()
        case Resume():
            return RoomResumed()


def check_may_end(room: Room) -> None:
    """An early end would give away the day's seed."""
    if room.setup.day is not None:
        raise Refused("forbidden", "The game of the day ends when it is played out, or at midnight UTC.")


def check_not_over(room: Room) -> None:
    if room.stage == "over":
        raise Refused("game_over", "This room has finished.")


def check_takes_answer(room: Room, round_number: int, is_late: bool, on_paper: bool) -> None:
    """`is_late` means that the round's time is up, even if no event says so yet."""
    _check_started(room)
    is_stopped = room.stage == "closing" or ((is_late or room.stage == "collecting") and not on_paper)
    current = room.position.round
    if room.stage == "over" or round_number < current or (round_number == current and is_stopped):
        raise Refused("round_closed", "This round has closed. Your last answer before that stands.")
    _check_opened(room, round_number)


def _check_started(room: Room) -> None:
    if room.stage == "waiting":
        raise Refused("game_not_started", "The organiser has not started this room yet.")


def _check_opened(room: Room, round_number: int) -> None:
    if round_number != room.position.round or not room.takes_answers:
        raise Refused("too_early", f"Round {round_number} has not opened yet.")
