"""`lettrine backup` and `lettrine restore`."""
