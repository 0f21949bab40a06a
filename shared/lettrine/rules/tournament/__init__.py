"""The rules of a tournament: pairings, results and standings."""
