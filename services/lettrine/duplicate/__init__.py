"""The duplicate service: the only writer of rooms' logs, and of the entries beside them."""
