"""Duplicate rooms: making and running one, answering, reading it, and the game of the day."""
