"""Finding every legal move, and choosing one: for bots, reviews and hints.

`levels`, `position`, `choice`, `chances`, `verdicts` and `first_puzzles` are light.
The other modules load NumPy and Numba.
"""
