"""The lexicons: whether a word is in one, what it means, and finding words by their letters."""
