"""The lexicons, and whether a word is in one."""
