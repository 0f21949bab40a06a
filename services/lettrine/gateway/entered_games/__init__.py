"""Games that were played over the board, and entered by hand."""
