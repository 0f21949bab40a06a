"""What a socket has registered, and undoes at the end of a `with`."""

from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Registration(Generic[T]):
    """It gives `value`, and at the end calls `undo`. Each socket has several, for as long as it is open.

    `contextlib.contextmanager` takes three times the memory.
    """

    __slots__ = ("_arguments", "_undo", "_value")

    def __init__(self, value: T, undo: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        self._value = value
        self._undo: Callable[..., object] = undo
        self._arguments = arguments

    def __enter__(self) -> T:
        return self._value

    def __exit__(self, *_: object) -> None:
        self._undo(*self._arguments)
