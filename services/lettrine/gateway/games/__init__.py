"""Creating, playing, reading and listing games, over HTTP and on a game's socket."""
