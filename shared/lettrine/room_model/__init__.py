"""A duplicate room as a stream of the event store: its history, entries, effects and views. All pure."""
