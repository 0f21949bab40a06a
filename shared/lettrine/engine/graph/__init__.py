"""Word graphs: building one, and keeping it on disk."""
