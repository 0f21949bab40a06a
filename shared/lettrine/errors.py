"""The three ways in which a request fails: it is refused, it loses a race, or something is unavailable."""

from typing import Literal

Code = Literal[
    "invalid_request",
    "unauthenticated",
    "not_a_player",
    "forbidden",
    "not_found",
    "not_your_turn",
    "stale_turn",
    "id_reused",
    "game_full",
    "game_not_started",
    "game_over",
    "game_in_progress",
    "too_early",
    "round_closed",
    "nothing_to_challenge",
    "name_taken",
    "tiles_not_on_rack",
    "off_board",
    "square_taken",
    "not_in_line",
    "gap",
    "centre_not_covered",
    "too_short",
    "not_connected",
    "invalid_words",
    "bag_too_small",
    "impossible_position",
    "too_large",
    "rate_limited",
]

About = dict[str, str | int]


class Refused(Exception):
    """The request is not allowed, and nothing was changed.

    `code` is stable, for programs, and `detail` is a sentence for players. `words` comes with
    `invalid_words`, and `retry_after`, in seconds, with `rate_limited`. `about` holds the facts of
    `detail`, for a page that must say them in another language.
    """

    def __init__(
        self,
        code: Code,
        detail: str,
        words: tuple[str, ...] = (),
        retry_after: int = 1,
        about: About | None = None,
    ) -> None:
        super().__init__(detail)
        self.code: Code = code
        self.detail = detail
        self.words = words
        self.retry_after = retry_after
        self.about = about


class Conflict(Exception):
    """What a decision rested on has changed since it was read, so it must be made again."""


class Unavailable(Exception):
    """Something that the request needs did not answer. It may or may not have been done."""
