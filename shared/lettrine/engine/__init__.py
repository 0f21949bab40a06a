"""Finding every legal move, and choosing one: for bots, reviews and hints.

`levels`, `position` and `choice` are light. The other modules load NumPy and Numba.
"""
