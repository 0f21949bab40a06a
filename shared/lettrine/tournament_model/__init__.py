"""A tournament as a stream of the event store: its history, its deadlines and its views. All pure."""
