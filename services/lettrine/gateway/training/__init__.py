"""Anagram drills."""
