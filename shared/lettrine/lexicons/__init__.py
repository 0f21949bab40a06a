"""Word lists: the two that ship, the store that keeps every list by its hash, and the reader for others."""
