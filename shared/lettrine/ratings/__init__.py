"""Ratings, as pure functions."""
