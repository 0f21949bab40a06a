"""Clubs: their pages, members, events and seasons."""
