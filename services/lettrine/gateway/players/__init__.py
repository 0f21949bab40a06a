"""Profiles, past games, ratings and leaderboards."""
