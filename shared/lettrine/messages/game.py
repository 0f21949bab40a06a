"""What the game service can be asked. The views and events in its replies hold no names."""

from typing import Annotated

from msgspec import Meta, Struct

from lettrine.eventstore.backlog import Backlog
from lettrine.messages.bots import Level
from lettrine.messages.views import SeatView, View
from lettrine.request import GameRequest
from lettrine.rules.clock import Clock
from lettrine.rules.commands import Abort, Forfeit, Join, Turn
from lettrine.rules.events import Origin, Result, Seats
from lettrine.rules.presets import Preset, Rules


class Heartbeat(GameRequest[None], frozen=True, tag="beat"):
    """Answered if a turn could be taken now. Deadlines are met up to its arrival.

    Unless players are `let_in`, it is only answered: it runs no clock, and meets no deadline.
    """

    let_in: bool = True


class NewGame(Struct, frozen=True, forbid_unknown_fields=True):
    """`seed` chooses the deal, to practise or to test: the same text and turns give the same game."""

    lexicon: Annotated[str, Meta(max_length=100)] = "en"
    rules: Preset | Rules = "classic"
    seats: Seats | None = None
    seed: Annotated[str, Meta(max_length=1000)] | None = None
    clock: Clock | None = None
    bots: Annotated[list[Level], Meta(max_length=3)] | None = None
    private: bool = False


class CreateGameByLink(GameRequest[View], frozen=True, tag="create_game_by_link"):
    """An unrated game that anybody can join. The other fields are as in CreateGame."""

    game: str
    creator: str
    terms: NewGame
    may_exist: bool
    most_open: int | None


class CreateGame(GameRequest[View], frozen=True, tag="create_game"):
    """The sender picks the id, so that a repeat makes no second game."""

    game: str
    creator: str
    lexicon: str
    rules: Rules
    seats: int
    chosen_seed: str | None = None
    may_exist: bool = False
    """The id is not a new one, so its game may be in the archive."""
    clock: Clock | None = None
    rated: bool = False
    """As `ratings.eligibility` has decided."""
    private: bool = False
    origin: Origin = "link"
    reserved: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()
    """These join at once, so a person's nonce always comes last."""
    most_open: int | None = None
    """How many games the creator may have under way, if that is limited."""
    first: int | None = None
    pairing: int | None = None
    no_show_ms: int | None = None


class JoinGame(GameRequest[View], frozen=True, tag="join_game"):
    game: str
    join: Join
    most_open: int | None = None


class TakeTurn(GameRequest[None], frozen=True, tag="take_turn"):
    """Answered once the turn is durable, for a caller who follows the game's events."""

    game: str
    turn: Turn


class Act(GameRequest[View], frozen=True, tag="act"):
    """Answered once the command is durable, with its player's view."""

    game: str
    command: Turn | Abort | Forfeit


class CallOffOffer(Struct, frozen=True):
    """These seats would end the game with no result. It lapses when the game's `turn` is `until_turn`."""

    seats: tuple[int, ...]
    until_turn: int


class AskToCallOff(GameRequest[View], frozen=True, tag="ask_to_call_off"):
    """Offer to call a game off, or agree to. Answered once that is durable."""

    game: str
    player: str


class ShowCallOffOffer(GameRequest[CallOffOffer | None], frozen=True, tag="show_call_off_offer"):
    game: str


class ProposedWord(Struct, frozen=True):
    """These seats would accept the word. The first of them proposed it."""

    word: str
    seats: tuple[int, ...]


class ProposeWord(GameRequest[View], frozen=True, tag="propose_word"):
    """Propose a house word, or agree to one. Answered once that is durable."""

    game: str
    player: str
    word: str


class ListProposedWords(GameRequest[list[ProposedWord]], frozen=True, tag="list_proposed_words"):
    """Those that still wait for somebody's agreement."""

    game: str


class ShowGame(GameRequest[View], frozen=True, tag="show_game"):
    """As of now, or of the event `version`."""

    game: str
    viewer: str | None
    version: int | None = None


class ShowGameIfOver(GameRequest[View], frozen=True, tag="show_game_if_over"):
    """A spectator's view. Refused while the game's record is still secret."""

    game: str


class Ending(Struct, frozen=True):
    """How a game ended, by seat. `result` is null if it was aborted."""

    tournament: str | None
    pairing: int | None
    at: int
    joined: tuple[bool, ...]
    first: int | None
    scores: tuple[int, ...]
    result: Result | None


class ShowEnding(GameRequest[Ending | None], frozen=True, tag="show_ending"):
    """Answered with None while the game is not over."""

    game: str


class ShowSeat(GameRequest[SeatView], frozen=True, tag="show_seat"):
    game: str
    player: str


class ShowBotSeat(GameRequest[SeatView | None], frozen=True, tag="show_bot_seat"):
    """The seat of the house bot that is on turn, or that waits for the start. None if there is none."""

    game: str


class GameBacklog(Backlog, frozen=True):
    """`seat` is the viewer's, even if it is only reserved."""

    seat: int | None


class ListEvents(GameRequest[GameBacklog], frozen=True, tag="list_events"):
    game: str
    viewer: str | None
    after: int


class ShowLog(GameRequest[list[str]], frozen=True, tag="show_log"):
    """Answered with the lines of a game that is over."""

    game: str


class Release(GameRequest[None], frozen=True, tag="release"):
    """Let a game's stream go: the archive has it, up to the line whose hash is `head`."""

    game: str
    head: str


class ListWatchable(GameRequest[list[View]], frozen=True, tag="list_watchable"):
    """Answered with a spectator's views of the newest public games in play."""

    count: int


class ListOpenGames(GameRequest[list[View]], frozen=True, tag="list_open_games"):
    """Answered with a player's games and invitations that are not over, the most urgent first."""

    player: str


class ListInvitations(GameRequest[list[View]], frozen=True, tag="list_invitations"):
    """Answered with the invitations and rematches that wait for a player."""

    player: str


class CheckGameLimit(GameRequest[None], frozen=True, tag="check_game_limit"):
    """Refused if the player has `most_open` games under way already."""

    player: str
    most_open: int


class WithdrawPlayer(GameRequest[None], frozen=True, tag="withdraw_player"):
    """Resign a player's games in play, and call off those that have not started."""

    player: str


class ListUnfinished(GameRequest[list[View]], frozen=True, tag="list_unfinished"):
    """Answered with a spectator's views of all games that are not over, the nearest deadline first."""

    after: int
    limit: int


class EndByOperator(GameRequest[View], frozen=True, tag="end_by_operator"):
    """Abort a game that has not started. In any other, `loser` and then the lowest scores resign."""

    game: str
    loser: str | None
