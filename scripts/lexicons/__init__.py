"""The steps of `build_lexicons.py`, and its corrections."""
