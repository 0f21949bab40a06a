"""Scoring: what a move is worth, word by word, and what the last racks are."""
