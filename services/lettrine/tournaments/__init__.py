"""The tournaments service: the only writer of tournaments' streams."""
