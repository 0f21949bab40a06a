"""What each service can be asked, besides the rules' own questions, and what it answers."""

from msgspec import Struct

from lettrine.messages.views import SeenEvent
from lettrine.rules.clock import Clock
from lettrine.rules.commands import PlayerCommand
from lettrine.rules.events import Origin
from lettrine.rules.presets import Rules
from lettrine.rules.questions import CheckWords, Deal, Draw, Reveal, ScoreMove, ValueRacks


class _Request(Struct, frozen=True, tag_field="type", gc=False):
    pass


class Ping(_Request, frozen=True, tag="ping"):
    """Answered, with nothing, by a service that can do its work."""


class Beat(_Request, frozen=True, tag="beat"):
    """Answered, with nothing, if a turn could be taken now. Deadlines are met up to its arrival.

    Unless players are `let_in`, it is only answered: it runs no clock, and meets no deadline.
    """

    let_in: bool = True


class CreateGame(_Request, frozen=True, tag="create_game"):
    """Answered with a View. The sender picks the id, so that a repeat makes no second game."""

    game: str
    creator: str
    lexicon: str
    rules: Rules
    seats: int
    chosen_seed: str | None
    may_exist: bool = False
    """The id is not a new one, so its game may be in the archive."""
    clock: Clock | None = None
    rated: bool = False
    private: bool = False
    origin: Origin = "link"
    reserved: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()
    """These join at once, so a person's nonce always comes last."""


class Act(_Request, frozen=True, tag="act"):
    """Answered once the command is durable: with its player's View if `show`, else with nothing."""

    game: str
    command: PlayerCommand
    show: bool


class ShowGame(_Request, frozen=True, tag="show_game"):
    """Answered with a View, without names."""

    game: str
    viewer: str | None
    version: int | None = None


class ListEvents(_Request, frozen=True, tag="list_events"):
    """Answered with a Backlog, without names."""

    game: str
    viewer: str | None
    after: int


class Backlog(Struct, frozen=True):
    """The events after the one asked for, whose hash is `base`: None for 0, or if there is none."""

    base: str | None
    events: list[SeenEvent]


class ListWatchable(_Request, frozen=True, tag="list_watchable"):
    """Answered with a spectator's Views of the newest public games in play, without names."""

    count: int


class ListOpen(_Request, frozen=True, tag="list_open"):
    """Answered with the Views, without names, of those of `games` that are not over."""

    games: list[str]
    viewer: str


class ShowLog(_Request, frozen=True, tag="show_log"):
    """Answered with the lines of a game that is over, as a list of strings."""

    game: str


class Release(_Request, frozen=True, tag="release"):
    """Let a game's stream go: the archive has it, up to the line whose hash is `head`."""

    game: str
    head: str


class ListLexicons(_Request, frozen=True, tag="list_lexicons"):
    """Answered with a list of LexiconInfo."""


class FindLexicon(_Request, frozen=True, tag="find_lexicon"):
    """Answered with a LexiconInfo."""

    name: str


class ListShortWords(_Request, frozen=True, tag="list_short_words"):
    """Answered with the list of the lexicon's two-letter words."""

    lexicon_sha256: str


class Commit(_Request, frozen=True, tag="commit"):
    """Answered with the commitment to the game's seed, which is made only once."""

    game: str
    chosen_seed: str | None


GameRequest = Beat | ListWatchable | ListOpen | CreateGame | Act | ShowGame | ListEvents | ShowLog | Release
DictionaryRequest = Ping | CheckWords | ListLexicons | FindLexicon | ListShortWords
ScoringRequest = Ping | ScoreMove | ValueRacks
BagRequest = Ping | Commit | Deal | Draw | Reveal
