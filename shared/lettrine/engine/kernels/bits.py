"""Integers in kernels: two instructions that Python has no operator for, and a cast."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic


def _count_bits(typing_context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


def _lowest_bit(typing_context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


count_bits = cast(Callable[[int], int], intrinsic(_count_bits))
"""How many bits are set."""
lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))
"""The place of the lowest bit that is set."""
integer = cast(Callable[[int], int], np.int64)
"""Widens a number, or hides a constant. Numba compiles a part again for each width and each constant."""
