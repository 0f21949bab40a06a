"""A game as a stream of the event store: its history, what follows from it, and who sees what. All pure."""
