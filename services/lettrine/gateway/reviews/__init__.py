"""Reviews, analyses and hints."""
