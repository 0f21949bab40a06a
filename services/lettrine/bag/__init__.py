"""The bag: it keeps each seed secret, and draws from it."""
