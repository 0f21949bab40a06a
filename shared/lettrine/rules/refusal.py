"""How the rules say no. Every service says it the same way, so the class is in `lettrine.errors`."""

from lettrine.errors import Code, Refused

__all__ = ["Code", "Refused"]
