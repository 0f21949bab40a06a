"""A tournament, as pure functions over frozen structs: round robin, Swiss and arena.

`decide` turns an order into events, `sequel` gives the event that must follow by itself, such as the next
round's pairings, and `evolve` applies an event.
"""
