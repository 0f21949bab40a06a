"""Saying no: a stable code for programs and a sentence for players."""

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
    "too_large",
    "rate_limited",
]


class Refused(Exception):
    """The request is not allowed, and nothing was changed."""

    def __init__(self, code: Code, detail: str, words: tuple[str, ...] = ()) -> None:
        super().__init__(detail)
        self.code: Code = code
        self.detail = detail
        self.words = words
