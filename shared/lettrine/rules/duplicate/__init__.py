"""The rules of duplicate: everybody has the same rack and board, and the best move, the top, is laid."""
