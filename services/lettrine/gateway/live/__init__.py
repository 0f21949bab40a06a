"""The live socket: events out, in order, and turns in."""
