"""Play on a Lettrine server from Python. These names are public: see docs/programmers/client.md."""

from lettrine.client.client import Client
from lettrine.client.coach import Coach
from lettrine.client.errors import LettrineError, Refused, Unavailable, Unfair
from lettrine.client.game import Game
from lettrine.client.room import Room
from lettrine.client.tournament import Tournament
from lettrine.client.words import Lexicon
from lettrine.messages.room_views import RoomView
from lettrine.messages.views import View
from lettrine.rules.board import Tile
from lettrine.rules.clock import Clock

__all__ = [
    "Client",
    "Clock",
    "Coach",
    "Game",
    "LettrineError",
    "Lexicon",
    "Refused",
    "Room",
    "RoomView",
    "Tile",
    "Tournament",
    "Unavailable",
    "Unfair",
    "View",
]
