"""The queue: it keeps tickets, pairs players and has their games made."""
