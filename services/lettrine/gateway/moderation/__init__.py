"""Players' reports, and all that operators see and do. Every route under `/operator` has their guard."""
