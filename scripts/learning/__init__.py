"""What the engine learns by self-play: the worth of leaves, and the chance of winning."""
