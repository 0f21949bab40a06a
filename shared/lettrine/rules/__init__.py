"""The game, as pure functions over frozen structs: no I/O, no clock, no randomness.

A command goes through three steps. `check` refuses it or says what must be looked up, `decide`
turns it and the answers into an event, and `evolve` applies that event to the game.
"""
