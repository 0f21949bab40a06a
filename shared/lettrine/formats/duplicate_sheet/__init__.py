"""The sheet of a game of duplicate: each round's rack, top, square and score."""
