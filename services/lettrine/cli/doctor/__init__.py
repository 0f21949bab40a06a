"""`lettrine doctor`: checking a server's data and its surroundings."""
