"""Checking a finished game offline, by working all of it out again."""
