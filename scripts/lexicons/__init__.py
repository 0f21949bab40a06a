"""The steps of `build_lexicons.py`, with its corrections and labels."""
