"""GCG, the format in which players exchange games: `read.read_gcg` and `write.write_gcg`."""
